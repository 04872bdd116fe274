import * as vscode from 'vscode';
import { msg } from '../core/1-languages/message';
import type { Note } from '../core/2-model/notes/note';
import type { Destinations, Target } from '../core/3-play/actions/targets';
import { withoutIcons } from '../core/5-show/lenses/lenses';
import { shownRolls, type ShownPrinted } from '../core/5-show/lenses/printed';
import { resultOf } from './actions/messages';
import { t } from './language';
import type { Feature } from './services';

/** Registers the lenses of the rolls that a book prints, and the click on one. */
export const printedRolls: Feature<'store' | 'sessions' | 'actions' | 'command' | 'keep'> = (services) => {
  const { store, actions, command, keep } = services;
  keep(
    vscode.workspace.onDidChangeConfiguration(
      (event) => event.affectsConfiguration('rollbook.printedRolls') && store.changed(),
    ),
  );
  command('lens.printed', async (...targets: Target[]) => {
    const target = targets.length > 1 ? await whichRoll(targets) : targets[0];
    return target && resultOf(await actions.roll(target));
  });
};

export function showsPrinted({ uri }: vscode.TextDocument): boolean {
  return vscode.workspace.getConfiguration('rollbook', uri).get('printedRolls', true);
}

/** A note's printed rolls, unless the GM has switched them off. */
export function printedRollsOf(document: vscode.TextDocument, note: Note, destinations: Destinations): ShownPrinted[] {
  return showsPrinted(document) ? shownRolls(note, destinations) : [];
}

async function whichRoll(targets: readonly Target[]): Promise<Target | undefined> {
  const isOneRoll = targets.every(({ text }) => text === targets[0]?.text);
  const items = targets.map((target) => {
    const [words, prompt] = [withoutIcons(target.text), withoutIcons(target.prompt ?? '')];
    return { target, ...(isOneRoll ? { label: prompt } : { label: words, description: prompt }) };
  });
  return (
    await vscode.window.showQuickPick(items, {
      title: t(msg('Which roll?')),
      ignoreFocusOut: true,
      matchOnDescription: true,
    })
  )?.target;
}
