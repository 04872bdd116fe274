import { execFileSync } from 'node:child_process';
import MarkdownIt from 'markdown-it';
import { sceneOf } from '../../../src/core/3-play/scene/read-scene';
import { readNote } from '../../support/rules';
import { ratio, sessionNote, sideBySide, timed } from '../work';

/** Each side in a new process, as when a window opens: neither has been compiled or warmed up. */
export async function measure(reader) {
  const text = sessionNote(2000);
  const read = (note = readNote(text)) => [sceneOf(note.entries), note.prompts, note.tables];
  if (reader) return timed(() => (reader === 'rollbook' ? read() : new MarkdownIt().parse(text, {})));
  const once = (name) => () => Number(execFileSync(process.execPath, [process.argv[1], name], { encoding: 'utf8' }));
  const times = await sideBySide(7, once('rollbook'), once('markdown-it'), 0);
  return [ratio('First read of the note with its prompts and tables, each in a fresh process', times, 1.5)];
}
