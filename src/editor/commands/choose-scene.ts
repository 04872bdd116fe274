import * as vscode from 'vscode';
import { wordsOf } from '../../core/1-languages/markdown/words';
import { msg } from '../../core/1-languages/message';
import { refuse } from '../../core/1-languages/problem';
import { headingAbove, scenesIn } from '../../core/2-model/notes/scenes';
import { withoutIcons } from '../../core/5-show/lenses/lenses';
import { movePlay, placeOfPlay } from '../actions/place';
import { t } from '../language';
import type { Feature } from '../services';

/** Lets the GM say which heading the next records go under. */
export const chooseScene: Feature<'store' | 'sessions' | 'command'> = ({ store, sessions, command }) => {
  command('chooseScene', async () => {
    const { note: address } = await sessions.current();
    if (!address) refuse('no-note', msg('There is no session note. Open a Markdown note first.'));
    const read = () => store.notes.load(address);
    const note = await read();
    const now = headingAbove(note, placeOfPlay(address, note))?.from;
    const items = scenesIn(note).map(({ heading, from }, index) => ({
      index,
      label: withoutIcons(wordsOf(heading)),
      description: from === now ? t(msg('play is here')) : undefined,
    }));
    const end = { index: Infinity, label: t(msg('The end of the note')) };
    const picked = await vscode.window.showQuickPick([...items, end], {
      title: t(msg('Where do the next records go?')),
    });
    if (!picked) return;
    // The note is read again, since a roll may have been recorded while the list was open.
    const latest = await read();
    movePlay(address, latest, scenesIn(latest)[picked.index]?.end ?? latest.text.length);
    store.changed();
  });
};
