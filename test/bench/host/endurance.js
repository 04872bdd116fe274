import { command, Folder, NOTE } from '../../support/editor';
import { ROLKORN } from '../../support/sheets';
import { sessionNote } from '../work';
import { hostHeap } from '../host';

/** The editor's own extensions load about 9 MB of code in the first seconds, into the same heap. */
const WARM_UP = 200;

/** Half of the actions undo the others, so the note keeps its size and any growth is a leak. */
export async function measure() {
  const actions = Number(process.env.ROLLBOOK_ACTIONS ?? 500);
  const c = await Folder.of({ ...ROLKORN, [NOTE]: sessionNote(100) });
  const sizes = [];
  for (let done = -WARM_UP; done <= actions; done += 2) {
    await c.run(done % 10 ? 'check: Mira vs 13' : 'resist: Mira vs Sanity', 3);
    await command('rollbook.undo', { note: c.uri() });
    if (done === 0 || done === actions) sizes.push(hostHeap());
  }
  return [
    [
      `Heap growth over ${actions.toLocaleString('en')} actions`,
      `${(sizes[1] - sizes[0]).toFixed(1)} MB`,
      'flat',
      `${sizes[0].toFixed(1)} MB after ${WARM_UP}, ${sizes[1].toFixed(1)} MB at the end`,
    ],
  ];
}
