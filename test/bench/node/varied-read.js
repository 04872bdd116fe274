import { readFileSync } from 'node:fs';
import MarkdownIt from 'markdown-it';
import { sceneOf } from '../../../src/core/3-play/scene/read-scene';
import { readNote } from '../../support/rules';
import { ratio, sideBySide, timed } from '../work';

/** The golden evenings as one note, with every kind of record in it, and a line of prose and a prompt above each. */
export function variedNote() {
  const golden = readFileSync('test/fixtures/golden-evenings.txt', 'utf8');
  let [count, base] = [0, 0];
  const scenes = [...golden.matchAll(/^> (.*) \|.*\n(#(\d+) .*(?:\n {3}.*)*)/gm)].map(([, prompt, record, number]) => {
    if (number === '1') base = count;
    count = Math.max(count, base + Number(number));
    const block = `\`\`\`rollbook\n${record}\n\`\`\``;
    const scene = `The *wind* drops, and **someone** calls from the stair. \`${prompt}\`\n\n${block}\n`;
    return scene.replace(/#(\d+)/g, (_, own) => `#${base + Number(own)}`);
  });
  return scenes.join('\n');
}

export async function measure() {
  const [text, markdown] = [variedNote(), new MarkdownIt()];
  const read = (note = readNote(text)) => [sceneOf(note.entries), note.prompts];
  const times = await sideBySide(
    21,
    () => timed(read),
    () => timed(() => markdown.parse(text, {})),
  );
  return [
    ratio(`First read of ${readNote(text).entries.length} records of every kind, with their prompts`, times, 1.5),
  ];
}
