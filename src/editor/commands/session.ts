import * as vscode from 'vscode';
import type { Address } from '../../core/4-workspace/address';
import { reporting, showNote } from '../actions/messages';
import { noteArgument, type Playing } from '../actions/session-note';
import { logError } from '../log';
import type { Feature, Needs } from '../services';
import { offerLeftovers } from '../story/lines';
import { isNoteOrYaml, noteEditor } from '../workspace/disk';

/** Pin and Unpin, and what the sessions need to hear from the editor: which file is in front, and which ones move. */
export const sessionCommands: Feature<keyof Playing | 'command' | 'keep'> = (services) => {
  const { store, sessions, command, keep } = services;
  const pin = async (address: Address, pinned: Address | undefined) => {
    const folder = await store.current(address);
    await store.queue.add(() => sessions.pin(folder, pinned));
  };
  command('pin', async (given?: unknown) => {
    const address = await noteArgument(services, given ?? noteEditor()?.document.uri);
    await pin(address, address);
  });
  command('unpin', async () => {
    const { note, pinned } = await sessions.current();
    if (note && pinned) await pin(note, undefined);
  });

  const look = (editor?: vscode.TextEditor) =>
    editor && isNoteOrYaml(editor.document) && sessions.look(editor.document.uri.toString());
  look(vscode.window.activeTextEditor);
  let afterMove: (() => Promise<void>) | undefined;
  keep(
    vscode.window.onDidChangeActiveTextEditor(look),
    vscode.workspace.onWillRenameFiles((event) => {
      const moves = event.files.map(({ oldUri, newUri }) => ({ from: oldUri.toString(), to: newUri.toString() }));
      event.waitUntil(sessions.beforeMove(moves).then((after) => void (afterMove = after), logError));
    }),
    vscode.workspace.onDidRenameFiles(reporting(() => afterMove && store.queue.add(afterMove))),
  );
};

/** Starts the note after the one named, or else after tonight's, and opens it. Call it in a turn of the store's queue. */
export async function nextSession(services: Playing & Needs<'actions'>, argument: unknown): Promise<Address> {
  const { store, sessions } = services;
  const named = argument === undefined ? undefined : await noteArgument(services, argument);
  const folder = named ? await store.current(named) : (await sessions.current()).folder;
  if (!named) await store.catchUp(folder);
  const previous = named ?? (await sessions.within(folder)).note;
  const next = await sessions.next(folder, previous);
  const editor = await showNote(next);
  const end = new vscode.Position(editor.document.lineCount - 1, 0);
  editor.selection = new vscode.Selection(end, end);
  if (previous) void reporting(offerLeftovers)(services.actions, await store.notes.load(previous), next);
  return next;
}
