import { readFileSync } from 'node:fs';
import { stringify } from 'yaml';
import { play, prepare } from '../../src/core/3-play/actions/play';
import { recordEdits } from '../../src/core/3-play/mending/edits';
import { livingInNote } from '../../src/core/3-play/scene/cast';
import { sceneOf } from '../../src/core/3-play/scene/read-scene';
import { quickLines } from '../../src/core/5-show/help/quick-roll';
import { Game, t } from './game';
import { readAction } from './rules';

/**
 * Judges Quick Roll on lines whose meaning is known. The meaning is put as a whole prompt, both are played with the same
 * dice, and what they leave in the record and on the sheets is compared.
 */

export const TABLES = JSON.parse(readFileSync('test/fixtures/quick-roll/tables.json', 'utf8'));

function sheetOf({ abilities, armour, weapon, tracks, ...rest }, role) {
  delete rest.statuses;
  const arms =
    weapon &&
    (role === 'foe'
      ? { weapon: weapon.name, [weapon.name]: weapon.damage, 'to hit': weapon.attack }
      : { weapon: weapon.name, [weapon.name]: weapon.damage.replace(/\+.*/, '') });
  return stringify({
    ...rest,
    role,
    ...(abilities && { stats: abilities, ac: armour, ...(role === 'player' && { level: 3 }) }),
    ...arms,
    ...(tracks && { tracks: { Sanity: Object.values(tracks)[0] } }),
  });
}

function steadyDice() {
  let drawn = 0;
  return (count, sides) => Array.from({ length: count }, () => 1 + ((14 + 3 * drawn++) % sides));
}

const built = new Map();

/** The campaign of a table in one of its states. It is shared, so nothing may be written to it. */
export function tableAt(name, state) {
  const key = `${name} ${state}`;
  if (!built.has(key)) built.set(key, build(TABLES[name], state));
  return built.get(key);
}

function build({ game, heroes, foes, clocks, states }, state) {
  const g = new Game({ 'rollbook.yaml': game === 'd20' ? 'games: [d20]\n' : 'name: Table\n' });
  heroes.forEach((hero, index) => g.write(`characters/hero-${index}.yaml`, sheetOf(hero, 'player')));
  foes.forEach((foe, index) => g.write(`characters/foe-${index}.yaml`, sheetOf(foe, 'foe')));
  g.write(
    'clocks.yaml',
    stringify(Object.fromEntries(clocks.map(({ name, size, filled }) => [name, { segments: size, filled }]))),
  );
  const run = (prompt) => {
    const { error } = g.try(prompt, steadyDice());
    if (error) throw new Error(`${prompt}: ${error}`);
  };
  for (const { name, statuses } of heroes) for (const status of statuses) run(`set: ${name} (status ${status})`);
  const at = states[state];
  if (state === 'fight') {
    run(`combat: ${at.foes[0].replace(/ 1$/, ' x2')}, ${at.foes[2]}`);
    run('order: d20');
  }
  if (state === 'failed') g.run(`check: ${at.who} (${at.with}) vs ${at.vs} "${at.label}"`, 7);
  if (state === 'conflict') {
    g.run(`conflict: ${at.sides.join(' vs ')}, ${at.rounds} rounds`);
    g.run('exchange:', 15, 5);
    g.run('tension:', 2);
  }
  return g;
}

const RUSSIAN = {
  prone: 'сбит с ног',
  poisoned: 'отравлен',
  frightened: 'испуган',
  stunned: 'оглушён',
  restrained: 'опутан',
  blinded: 'ослеплён',
  grappled: 'схвачен',
  paralyzed: 'парализован',
  unconscious: 'без сознания',
  invisible: 'невидим',
  charmed: 'очарован',
};

/** Every whole prompt that says what a meaning does. There is none for what Rollbook cannot do in one record. */
function promptsFor(meaning, g, table) {
  const [, verb, rest = ''] = /^(\S+) ?(.*)$/.exec(meaning);
  if (rest.includes(' && ')) return [];
  const m = Object.fromEntries(rest.split('; ').map((pair) => pair.split(/=(.*)/)));
  const names = m.who === 'all' ? table.heroes.map(({ name }) => name).sort() : (m.who?.split(', ') ?? []);
  const brackets = (...terms) => (terms.some(Boolean) ? ` (${terms.filter(Boolean).join(', ')})` : '');
  const each = (...terms) => names.map((name) => name + brackets(...terms)).join(', ');
  const shared = (...terms) => names.join(', ') + brackets(...terms);
  const vs = (target, link = 'vs') => (target ? ` ${link} ${target}` : '');
  const mode = { adv: 'advantage', dis: 'disadvantage' }[m.mode];
  const track = m.track === 'Рассудок' ? 'Sanity' : m.track;
  const hero = table.heroes.find(({ name }) => name === m.who);
  const moved = (name, count) =>
    `set: ${m.from} (${name} -${count}), ${m.to} (${m.gold ? '' : 'item '}${name} +${count})`;
  const prompts = {
    roll: () => [`roll: ${m.dice}`, `roll: ${shared(m.dice)}`],
    damage: () => `damage: ${shared(m.amount)}`,
    heal: () => `set: ${each(`health +${m.amount === 'full' ? 999 : m.amount}`)}`,
    status: () =>
      [m.add ?? m.remove, RUSSIAN[m.add]].map(
        (name) => `set: ${each(`${m.add ? 'status' : 'clear'} ${name}${m.rounds ? ` ${m.rounds} rounds` : ''}`)}`,
      ),
    item: () => [`set: ${each(`item ${m.name} ${m.change}`)}`, m.change === '-1' && `set: ${each(`drop ${m.name}`)}`],
    gold: () => `set: ${each(`gold ${m.change}`)}`,
    transfer: () => (m.gold ? moved('gold', m.gold) : moved(m.item, m.count)),
    'fight-start': () => [`combat: ${m.foes}`, `combat: ${m.foes?.replaceAll(' x1', '')}`],
    'fight-join': () =>
      [m.foes, m.foes?.replaceAll(' x1', '')].map((foes) => foes && `adjust: (add ${foes.replaceAll(', ', ', add ')})`),
    'fight-end': () => `end: #${g.world.scene.ongoing?.number}`,
    'next-turn': () => 'time: turn',
    initiative: () => ['order: d20', 'order: d20 + dex', 'order: d20 + agile'],
    'clock-new': () => `clock: ${m.name} (${m.size})`,
    'clock-tick': () => `tick: ${m.name} (${m.by})`,
    time: () => `time: ${m.days === '1' ? 'day' : m.rounds === '1' ? 'round' : rest.replace(/(\w+)=(\d+)/, '$2 $1')}`,
    rest: () =>
      [`time: ${m.kind} rest`, m.kind === 'long' ? 'time: day' : 'time: rest'].map((prompt) =>
        m.who && m.who !== 'all' ? `${prompt}, only ${m.who}` : prompt,
      ),
    twist: () => 'roll: twist',
    situation: () => (m.set ? `situation: ${m.set}` : 'roll: situation'),
    tension: () => 'tension:',
    'let-stand': () => 'end:',
    'conflict-end': () => 'end:',
    reroll: () => `reroll:${vs(m.helper, 'from')}`,
    task: () => `adjust:${brackets(m.rounds && `rounds ${m.rounds}`, m.vs && `difficulty ${m.vs}`)}`,
    'conflict-start': () =>
      `conflict: ${m.a}${brackets(m['a-with'])} vs ${m.b}${brackets(m['b-with'])}${m.rounds ? `, ${m.rounds} rounds` : ''}`,
    'conflict-round': () => `exchange:${brackets(m['a-with'])}${vs(brackets(m['b-with']))}`,
    'track-roll': () => `resist: ${m.who === 'all' ? `party${brackets(m.with)}` : each(m.with)} vs ${track}`,
    'track-recover': () => `recover: ${each(track)}`,
    'track-fill': () => `set: ${each(`${track} ${m.by}`)}`,
    ability: () => `use: ${each(m.name === 'Apothecary' ? 'Coat' : m.name)}${vs(m.target, 'on')}`,
    save: () =>
      `roll: ${m.ability === 'death' ? shared('Death Save', mode) : shared('Save', m.ability, mode, m.bonus)}${vs(m.vs)}`,
    check: {
      rolkorn: () => {
        const against =
          m.vs === 'rolled'
            ? 'd20'
            : m.vs?.replace(/^opponent (.*)/, table.language === 'ru' ? 'Соперник ($1)' : 'Opponent ($1)');
        const helper = m.helper ? `, helped by ${m.helper}${brackets(m['helper-with'])}` : '';
        return `check: ${m.who === 'all' ? `party${brackets(m.with, m.bonus)}` : each(m.with, m.bonus)}${vs(against && (m.final ? '=' : '') + against)}${helper}`;
      },
      // Sea Legs is one more die, under its own name.
      caltrop: () =>
        [m.extra, m.extra === '+1' && 'Sea Legs'].map((extra) => `pool: ${each(m.stat, extra || m.extra)}`),
      d20: () => `roll: ${shared('Check', m.skill ?? m.ability, mode, m.bonus)}${vs(m.vs)}`,
    }[table.game],
    attack: {
      caltrop: () =>
        (m.stat ? [m.stat] : Object.keys(hero?.stats ?? {})).map(
          (stat) => `attack: ${each(stat, m.extra)} vs ${m.target}`,
        ),
      d20: () => {
        const stat = hero && ['str', 'dex'].find((name) => hero.abilities[name] + 2 === hero.weapon.attack);
        return `roll: ${shared('Attack', stat, mode, m.bonus)} vs ${m.target}`;
      },
    }[table.game],
  }[verb];
  return [prompts?.() ?? []].flat().flatMap((prompt) => (prompt ? prompt + (m.secret ? ', secret' : '') : []));
}

/** All that playing a prompt leaves behind, but for its label and the names of its bonuses. */
function effectOf(prompt, g) {
  let action;
  try {
    action = readAction(prompt);
  } catch {
    return undefined;
  }
  const [asked, { world }] = [[], g];
  for (let next; (next = prepare(action, world)).kind === 'question' && asked.length < 4;) {
    asked.push(t(next.question.title));
    action = next.question.options()[0]?.apply(action) ?? action;
  }
  const outcome = play(action, world, steadyDice());
  if (outcome.kind !== 'outcome') return asked.length ? { asked } : undefined;
  const edits = recordEdits(outcome, { ...g.target, campaign: world.campaign });
  const { verb, subject, flags, rounds } = outcome.action;
  const isChange = ['damage', 'set', 'tick', 'clock'].includes(verb);
  const facts = (key, value) =>
    key === 'bonus' && Array.isArray(value)
      ? value.reduce((a, b) => a + b, 0)
      : typeof value === 'string'
        ? value.replace(/\b1d/g, 'd').replaceAll(' ', '')
        : value;
  const cast = [...(sceneOf(edits.note.entries).ongoing?.cast?.values() ?? [])].map((one) => [
    one.name,
    one.gone,
    livingInNote(one, world.campaign)?.root,
  ]);
  const told = isChange
    ? []
    : [
        verb,
        verb === 'time' && subject,
        rounds,
        outcome.events.map((event) =>
          (verb === 'roll' || verb === 'pool') && 'total' in event
            ? { ...event, who: outcome.action.who.length > 1 && event.who }
            : event,
        ),
      ];
  const rollers = isChange || subject ? [] : outcome.action.who.flatMap(({ name }) => name || []);
  const sheets = [...edits.sheets].map(([path, { text }]) => path + text).sort();
  const played = JSON.stringify([flags.includes('secret'), told, cast, sheets], facts);
  return { asked, rollers: rollers.toSorted().join(), played: played.toLowerCase().replaceAll('ё', 'е') };
}

/** `meant`, `refused` (with the word or the reason), `asks` (for what the line had said) or `wrong`. */
export function judged([name, state, typed, meaning]) {
  const g = tableAt(name, state);
  const [first] = quickLines(typed, g.world);
  const shown = `${t(first.label)}`;
  const verdict = (result) => ({ result, shown });
  if (first.kind === 'undo') return verdict(meaning === 'undo' ? 'meant' : 'wrong');
  const effect = first.kind === 'roll' ? effectOf(first.text, g) : undefined;
  if (meaning === 'nothing') return verdict(effect?.played && !effect.asked.length ? 'wrong' : 'meant');
  if (!effect) return verdict('refused');
  const wanted = promptsFor(meaning, g, TABLES[name]).flatMap((prompt) => effectOf(prompt, g) ?? []);
  if (wanted.some((one) => JSON.stringify(one) === JSON.stringify(effect))) return verdict('meant');
  return verdict(effect.asked.length ? 'asks' : 'wrong');
}
