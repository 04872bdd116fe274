/** What a module adds to one hook. */
export interface Addition {
  readonly hook: object;
  readonly items: readonly unknown[];
}

/** The additions of some modules, by hook and in the modules' order. */
type Lists = ReadonlyMap<object, readonly unknown[]>;

/**
 * Everything that the modules add, as one value that is handed down. Each campaign has its own, which also knows
 * which of the modules that campaign plays. Hooks read it.
 */
export class Rules {
  private playedLists?: Lists;

  constructor(
    private readonly modules: readonly (readonly Addition[])[],
    private readonly isPlayed: (module: Rules) => boolean = () => true,
    readonly lists: Lists = listsOf(modules),
  ) {}

  /** A copy that knows which modules a campaign plays. `isPlayed` is asked of each module on first need. */
  playing(isPlayed: (module: Rules) => boolean): Rules {
    return new Rules(this.modules, isPlayed, this.lists);
  }

  get played(): Lists {
    return (this.playedLists ??= listsOf(this.modules.filter((module) => this.isPlayed(new Rules([module])))));
  }
}

function listsOf(modules: readonly (readonly Addition[])[]): Lists {
  const lists = new Map<object, unknown[]>();
  for (const { hook, items } of modules.flat()) lists.set(hook, [...new Set([...(lists.get(hook) ?? []), ...items])]);
  return lists;
}

/** For reading text that no module has a say in. */
export const NO_RULES = new Rules([]);

/** The part of a campaign that `played` needs. A note's or a record's rules do not know which games are played. */
export interface Playing {
  readonly rules: Rules;
  readonly games: readonly string[];
}

/** Names one kind of thing that modules can add to the rules. A hook holds nothing itself. */
export class Hook<T> {
  with(...items: T[]): Addition {
    return { hook: this, items };
  }

  /** What every module added. Reading and playing use this, so that any record reads and any written-out verb plays. */
  all(rules: Rules): readonly T[] {
    return (rules.lists.get(this) ?? []) as T[];
  }

  /** What the tools and the campaign's own games added. Whatever offers something, or claims a name, uses this. */
  played({ rules }: Playing): readonly T[] {
    return (rules.played.get(this) ?? []) as T[];
  }

  /** Works something out from `all` once, for all campaigns that have the same modules. */
  derive<R>(work: (all: readonly T[], rules: Rules) => R): (rules: Rules) => R {
    const known = new WeakMap<Lists, R>();
    return (rules) => {
      let value = known.get(rules.lists);
      if (value === undefined) known.set(rules.lists, (value = work(this.all(rules), rules)));
      return value;
    };
  }
}
