import { msg } from '../../1-languages/message';
import type { Action, Actor } from './action';
import type { PromptOption, PromptReader } from './form';
import { printActor } from './print';

function nameAfter(words: string, reader: PromptReader): Actor {
  const [at, actor] = [reader.tokens.at(-1), reader.actor()];
  return actor?.name ? actor : reader.fail(msg('A name must follow “{text}”.', { text: words }), at);
}

/** An option that names someone, such as `, helped by Bram (smith)`, and keeps them in the action's `key`. */
export function personOption<K extends string>(name: string, key: K): PromptOption<Action & { [_ in K]?: Actor }> {
  return {
    name,
    pattern: String.raw`${name.replaceAll(' ', String.raw`\s+`)}\b`,
    read: (_matched, reader, action) => void Object.assign(action, { [key]: nameAfter(name, reader) }),
    print: (action, rules) => (action[key] ? `${name} ${printActor(action[key], rules)}` : undefined),
  };
}

/** An option that lists people, such as `, keeping Oda (weapon d8) and Ogre (ac 11)`. It sets the field of its name. */
export function peopleOption<K extends string>(name: K): PromptOption<Action & Partial<Record<K, Actor[]>>> {
  return {
    name,
    pattern: String.raw`${name}\s(?=[^,]*\()`,
    read(_matched, reader, action) {
      const all = [nameAfter(name, reader)];
      while (reader.take(/and\s/iy, 'keyword')) all.push(nameAfter(name, reader));
      Object.assign(action, { [name]: all });
    },
    print: (action, rules) =>
      action[name]?.length ? `${name} ${action[name].map((one) => printActor(one, rules)).join(' and ')}` : undefined,
  };
}
