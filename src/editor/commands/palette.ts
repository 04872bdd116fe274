import * as vscode from 'vscode';
import { msg } from '../../core/1-languages/message';
import { VERBS } from '../../core/2-model/module/verb';
import { indexNote } from '../../core/2-model/notes/table-lookup';
import { action, flagged } from '../../core/2-model/prompts/action';
import { withoutIcons } from '../../core/5-show/lenses/lenses';
import { RULES } from '../../modules';
import { resultOf } from '../actions/messages';
import { t } from '../language';
import type { Feature, Needs } from '../services';

/** Registers a palette command for every action. Each starts from the bare verb, and asks for the rest. */
export const palette: Feature<'store' | 'sessions' | 'actions' | 'command'> = (services) => {
  const { store, sessions, actions, command } = services;
  for (const { word: verb, commands = [] } of VERBS.all(RULES))
    for (const { name, start } of commands)
      command(name, async () => resultOf(await actions.perform({ action: action(verb, start), details: true })));
  // The manifest hides a game's command from the palette while `rollbook.without.NAME` is set.
  let offered = VERBS.all(RULES);
  store.views.subscribe('slow', async () => {
    const campaign = store.anyCampaign ? (await sessions.current()).folder.campaign : undefined;
    const before = offered;
    offered = campaign?.exists ? VERBS.played(campaign) : VERBS.all(RULES);
    for (const verb of VERBS.all(RULES).filter((one) => before.includes(one) !== offered.includes(one)))
      for (const { name } of verb.commands ?? [])
        void vscode.commands.executeCommand('setContext', `rollbook.without.${name}`, !offered.includes(verb));
  });
  command('rollOnTable', () => rollOnTable(services));
};

async function rollOnTable({ store, sessions, actions }: Needs<'store' | 'sessions' | 'actions'>) {
  const { folder } = await sessions.current();
  const items = store.catchUp(folder).then(async () => {
    const notes = await folder.scanNotes(folder.listing.notes, indexNote);
    return notes.flatMap(({ tables }) =>
      tables.flatMap(({ title, link, die, columns }) => {
        const item = {
          label: withoutIcons(title),
          description: withoutIcons(`${die} · ${link}`),
          action: action('roll', { table: { link } }),
        };
        const apart = {
          ...item,
          label: `${item.label} (${t(msg('each column apart'))})`,
          action: flagged(item.action, 'each column'),
        };
        return columns > 1 ? [item, apart] : [item];
      }),
    );
  });
  const picked = await vscode.window.showQuickPick(items, {
    title: t(msg('Roll on which table?')),
    placeHolder: t(msg('Any table headed by a die, or with a block id')),
    matchOnDescription: true,
  });
  return picked && resultOf(await actions.perform({ action: picked.action }));
}
