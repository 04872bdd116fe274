import * as vscode from 'vscode';
import { msg } from '../core/1-languages/message';
import type { World } from '../core/2-model/module/world';
import type { Note } from '../core/2-model/notes/note';
import type { NextStep } from '../core/2-model/prompts/action';
import { parsePrompt } from '../core/2-model/prompts/prompt';
import type { Destinations, Target } from '../core/3-play/actions/targets';
import type { Address } from '../core/4-workspace/address';
import { withoutIcons } from '../core/5-show/lenses/lenses';
import { besidesOf, fightWith, shownRolls, type ShownPrinted } from '../core/5-show/lenses/printed';
import { resultOf } from './actions/messages';
import { t } from './language';
import type { Feature } from './services';

/** Registers the lenses of the rolls and foes that a book prints, and the click on one. */
export const printedRolls: Feature<'store' | 'sessions' | 'actions' | 'command' | 'keep'> = (services) => {
  const { store, sessions, actions, command, keep } = services;
  keep(
    vscode.workspace.onDidChangeConfiguration(
      (event) => event.affectsConfiguration('rollbook.printedRolls') && store.changed(),
    ),
  );
  const worldOf = async (uri: Address) => sessions.worldOf(await store.of(uri), uri);
  const take = async ({ action }: NextStep, from: Address) => resultOf(await actions.perform({ action, from }));
  command('lens.fight', async (uri: Address, name: string) => take(fightWith(name, await worldOf(uri)), uri));
  command('lens.printed', async (...targets: Target[]) => {
    const ways = targets[0] ? waysToPlay(targets, await worldOf(targets[0].uri)) : [];
    const title = t(msg('Which roll?'));
    const way =
      ways.length > 1
        ? await vscode.window.showQuickPick(ways, { title, ignoreFocusOut: true, matchOnDescription: true })
        : ways[0];
    return way && (way.step ? take(way.step, way.target.uri) : resultOf(await actions.roll(way.target)));
  });
};

export function showsPrinted({ uri }: vscode.TextDocument): boolean {
  return vscode.workspace.getConfiguration('rollbook', uri).get('printedRolls', true);
}

/** A note's printed rolls, unless the GM has switched them off. */
export function printedRollsOf(document: vscode.TextDocument, note: Note, destinations: Destinations): ShownPrinted[] {
  return showsPrinted(document) ? shownRolls(note, destinations) : [];
}

type Way = vscode.QuickPickItem & { readonly target: Target; readonly step?: NextStep };

/** The rolls that a lens stands for. Before each come its other uses, as when printed foes may join the open fight. */
function waysToPlay(targets: readonly Target[], world: World): Way[] {
  const isOneRoll = targets.every(({ text }) => text === targets[0]?.text);
  return targets.flatMap((target): Way[] => {
    const [words, prompt] = [withoutIcons(target.text), withoutIcons(target.prompt ?? '')];
    const { action } = parsePrompt(target.prompt ?? '', world.campaign.rules);
    const steps = action ? besidesOf(action, world) : [];
    const own = isOneRoll ? { label: prompt } : { label: words, description: prompt };
    return [
      ...steps.map((step) => ({ target, step, label: t(step.label), description: words })),
      { target, ...(steps.length ? { label: t(msg('Start a fight')), description: prompt } : own) },
    ];
  });
}
