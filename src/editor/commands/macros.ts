import * as vscode from 'vscode';
import * as z from 'zod/mini';
import { msg } from '../../core/1-languages/message';
import { Refusal, refuse } from '../../core/1-languages/problem';
import { readAction } from '../../core/2-model/notes/inline';
import { oddsOf } from '../../core/3-play/actions/play';
import { listedRolls } from '../../core/5-show/lenses/printed';
import { RULES } from '../../modules';
import { recordAtCursor } from '../actions/cursor';
import { correct } from '../actions/gm';
import { failed, orProblem, report, resultOf } from '../actions/messages';
import { noteArgument, type Playing } from '../actions/session-note';
import type { Feature } from '../services';
import { uriOf } from '../workspace/disk';
import { nextSession } from './session';

/** The public commands, which macros and other extensions call. They resolve to a result and never throw one. */

const note = z.optional(z.unknown());
const runArguments = z.object({ text: z.string(), note, dice: z.optional(z.array(z.unknown())) });
const undoArguments = z.object({ note, number: z.optional(z.int()), text: z.optional(z.string()) });

function read<T>(schema: z.ZodMiniType<T>, value: unknown): T {
  // A title bar's button passes the file that it stands over, and a keybinding may pass bare text.
  const parsed = schema.safeParse(
    value instanceof vscode.Uri ? { note: value } : typeof value === 'string' ? { text: value } : (value ?? {}),
  );
  return parsed.success
    ? parsed.data
    : refuse(
        'syntax',
        msg('The argument “{name}” is missing or of the wrong kind.', {
          name: String(parsed.error.issues[0]?.path[0] ?? 'text'),
        }),
      );
}

/** Gives a refusal as the command's result. A command with no argument was run by the GM, so they are told as well. */
async function answer<T>(value: unknown, work: () => Promise<T>) {
  const result = await orProblem((async () => work())());
  if (!(result instanceof Refusal)) return result;
  if (value === undefined) report(result.problem);
  return failed(result.problem);
}

export const macros: Feature<keyof Playing | 'actions' | 'command'> = (services) => {
  const { store, sessions, actions, command } = services;
  const undoRequest = (value: unknown) => {
    const { note: where, number } = read(undoArguments, value);
    return { note: () => noteArgument(services, where), number };
  };
  command('run', (value: unknown = {}) =>
    answer(value, async () => {
      const { text, note: where, dice } = read(runArguments, value);
      const faces = dice?.map((face) => (typeof face === 'number' ? face : NaN));
      const request = { action: readAction(text, RULES), note: () => noteArgument(services, where) };
      return resultOf(await actions.performSilently(request, faces));
    }),
  );
  command('odds', (value: unknown = {}) =>
    answer(value, async () => {
      const { text, note: where } = read(runArguments, value);
      const address = where === undefined ? (await sessions.current()).note : await noteArgument(services, where);
      const folder = address ? await store.current(address) : (await sessions.current()).folder;
      const played = address ? store.notes.of(await vscode.workspace.openTextDocument(uriOf(address))) : undefined;
      const results = await folder.withNotes(() =>
        oddsOf(readAction(text, RULES), folder.world(played, address ? folder.pathOf(address) : '')),
      );
      return { ok: true, results };
    }),
  );
  command('rolls', (value: unknown = {}) =>
    answer(value, async () => {
      const address = await noteArgument(services, read(undoArguments, value).note);
      const folder = await store.current(address);
      await store.complete(folder);
      const book = store.notes.of(await vscode.workspace.openTextDocument(uriOf(address)));
      return { ok: true, rolls: listedRolls(book, folder.campaign) };
    }),
  );
  command('undo', async (value: unknown) =>
    value === undefined
      ? resultOf(await actions.undo(recordAtCursor(store.notes) ?? {}))
      : answer(value, async () => resultOf(await actions.undoSilently(undoRequest(value)))),
  );
  command('undoRecord', async (value: unknown) => resultOf(await actions.undo(undoRequest(value))));
  command('correct', async (value: unknown) => {
    const given = read(undoArguments, value ?? recordAtCursor(store.notes));
    return correct(services, await noteArgument(services, given.note), given);
  });
  command('nextSession', (value: unknown) =>
    answer(value, async () => ({
      ok: true,
      note: await store.queue.add(() => nextSession(services, read(undoArguments, value).note)),
    })),
  );
};
