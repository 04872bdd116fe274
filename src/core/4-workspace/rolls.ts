import { msg } from '../1-languages/message';
import { fold } from '../1-languages/names';
import { Refusal, refuse } from '../1-languages/problem';
import { withNearestFoes } from '../2-model/campaign/bestiary';
import { actionOf } from '../2-model/notes/answers';
import type { Note } from '../2-model/notes/note';
import { originOf } from '../2-model/notes/origin';
import { action } from '../2-model/prompts/action';
import {
  findTarget,
  linkedAnswers,
  promptAnswers,
  sourceOf,
  tableAction,
  tableAnswers,
  type Target,
} from '../3-play/actions/targets';
import type { CampaignFolder } from './folder';
import type { ActionRequest } from './planners';

/** The request that a click on the lens of a prompt, a table or a printed roll makes. `note` is the clicked note as it stands now. */
export function requestAt(
  target: Target,
  folder: CampaignFolder,
  note: Note,
): ActionRequest & { readonly isPrompt: boolean } {
  const path = folder.pathOf(target.uri);
  const clicked = findTarget(note, target, folder.campaign);
  if ('found' in clicked && clicked.found.prompt.problem) throw new Refusal(clicked.found.prompt.problem);
  const made =
    ('found' in clicked
      ? actionOf(clicked)
      : 'table' in clicked
        ? tableAction(note, path, clicked, target.apart)
        : clicked.choices.find(({ prompt }) => prompt === target.prompt)?.action) ?? action('roll');
  // The GM may type while the action waits, so the target is found again each time that it is planned.
  const find = () => {
    const source = folder.note(path) ?? note;
    return { source, item: findTarget(source, target, folder.campaign) };
  };
  return {
    action: withNearestFoes(made, clicked.from, note.text, folder.campaign),
    from: target.uri,
    isPrompt: 'found' in clicked && !clicked.found.inTable,
    place(session) {
      const { source, item } = find();
      const isOwn = session.path === path;
      const world = folder.world(session.note, path);
      const latest =
        'found' in item
          ? promptAnswers(source, isOwn ? undefined : session.note, world).get(item)?.entry
          : 'table' in item
            ? tableAnswers(session.note.entries).get(fold(made.table?.link ?? ''))
            : linkedAnswers(source, session.note, world).get(item);
      if (latest && target.seen !== 'any' && latest.number !== target.seen)
        refuse('stale', msg('That step has already been taken.'));
      return isOwn ? item.home.from : undefined;
    },
    origin(session, recorded) {
      const { source, item } = find();
      // No origin is needed for a table, which the record links to, or for a prompt that is recorded in its own note.
      if ('table' in item || ('found' in item && session.path === path)) return undefined;
      return originOf(sourceOf(source, path, folder.campaign), item.from, recorded, folder.campaign);
    },
  };
}
