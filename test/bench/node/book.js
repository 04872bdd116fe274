import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import MarkdownIt from 'markdown-it';
import { printedIn } from '../../../src/core/2-model/notes/printed';
import { Game } from '../../support/game';
import { readNote } from '../../support/rules';
import { ratio, sideBySide, timed } from '../work';

const room = (n) => `## ${n}. The flooded gallery

> Water drips from a cracked vault, and something has scratched long lines into the plaster of the **north** wall.

The gallery runs ${n} feet east, and ends at a door of green bronze. The monks kept their *oldest* ledgers here, and a few of those are still legible (see [the archive](archive.md)).

A character who studies the floor and succeeds on a **DC ${10 + (n % 9)} Wisdom (Perception)** check notices a loose slab. Whoever steps on it must make a DC ${11 + (n % 7)} Dexterity saving throw, taking ${1 + (n % 30)} (${1 + (n % 8)}d6) fire damage on a failed save, or half as much on a success.

- The ledgers are worth ${n} gp to a collector in the city.
- The door is unlocked, but it groans when it is opened.

Nothing else lives here. If the party lingers, three goblins come to see what made the noise.

The eastern stair leads down to the cistern, where the air is colder and the echoes last far longer than they should.

The western stair has collapsed, and clearing it would take most of a day.

| Exit | Leads to |
|---|---|
`;

/** The first 20,000 lines of the notes in a folder. */
function bookIn(folder) {
  const paths = readdirSync(folder, { recursive: true }).filter((path) => path.endsWith('.md'));
  const text = paths.sort().map((path) => readFileSync(join(folder, path), 'utf8'));
  return text.join('\n\n').split('\n').slice(0, 20_000).join('\n');
}

/**
 * Finding the printed rolls of a book whose blocks and tables have been read, against markdown-it's parse of it. Each
 * folder in `ROLLBOOK_BOOKS` is a real book.
 */
export async function measure() {
  const files = { 'rollbook.yaml': 'games: [d20]', 'characters/goblin.yaml': 'name: Goblin\nrole: foe' };
  const { campaign } = new Game(files).world;
  const row = async (name, text) => {
    const find = () => {
      const note = readNote(text);
      return note.tables && timed(() => printedIn(note, campaign));
    };
    const times = await sideBySide(9, find, () => timed(() => new MarkdownIt().parse(text, {})));
    return ratio(`Finding the ${printedIn(readNote(text), campaign).length} printed rolls of ${name}`, times, 1);
  };
  const rows = [await row('a 20,000-line book', Array.from({ length: 1000 }, (_, n) => room(n + 1)).join('\n'))];
  const { ROLLBOOK_BOOKS: books } = process.env;
  for (const name of books ? readdirSync(books) : []) rows.push(await row(name, bookIn(join(books, name))));
  return rows;
}
