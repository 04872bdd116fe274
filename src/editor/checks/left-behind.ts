import * as vscode from 'vscode';
import { msg, word } from '../../core/1-languages/message';
import { holdersNamed } from '../../core/2-model/campaign/campaign';
import type { Note } from '../../core/2-model/notes/note';
import { printValue, valueName, type Change } from '../../core/2-model/records/change';
import type { Finding, Revert } from '../../core/3-play/mending/finding';
import {
  changesOnlyIn,
  changesTakenBack,
  recordsChange,
  type RecordedChange,
} from '../../core/3-play/mending/left-behind';
import { holds } from '../../core/3-play/mending/sheet-edit';
import type { Address } from '../../core/4-workspace/address';
import type { CampaignFolder } from '../../core/4-workspace/folder';
import { inBackground, reportOnce, reportUnsaved } from '../actions/messages';
import type { Needs } from '../services';
import { isNote, openDocument } from '../workspace/disk';

/** A change that a sheet may still hold though its record is gone from the note. */
interface Stranded {
  readonly note: string;
  readonly number: number;
  readonly revert: Revert;
  /** Where the record stood. */
  readonly offset: number;
}

const KEY = 'leftBehind';
const MOST = 50;

/**
 * Keeps sheets in step with a note when the editor undoes or redoes a record. Usually the editor takes the sheets back
 * too, but leaves them unsaved, so this saves them. If a sheet was edited since, the editor takes back the note alone,
 * so this remembers the change that the sheet still holds. It also remembers the changes of a record that could not be
 * saved, in case the GM discards that record.
 */
export class LeftBehind {
  constructor(private readonly services: Needs<'store' | 'writer' | 'context' | 'keep'>) {
    const { store, writer, keep } = services;
    keep(
      vscode.workspace.onDidChangeTextDocument(({ document, reason }) => {
        const before = reason !== undefined && isNote(document) ? store.notes.lastRead(document) : undefined;
        const after = before && store.notes.of(document);
        if (after && before.entries !== after.entries)
          void store.queue.add(inBackground(() => this.undone(document, before, after)));
      }),
    );
    writer.onWritten(({ file, before, edits, unsaved }) => {
      const address = file.uri.toString();
      if (unsaved.includes(address)) this.remember(address, changesTakenBack(edits.note, before)).catch(reportOnce);
    });
  }

  /** The changes that a sheet still holds, and whose record has not come back. */
  in(folder: CampaignFolder): (Stranded & { finding: Omit<Finding, 'from' | 'to'> })[] {
    return this.all()
      .filter((stranded) => stateOf(stranded, folder) === 'stranded')
      .map((stranded) => {
        const { number, revert } = stranded;
        const { change } = revert;
        const values = { number, name: change.who, what: word(valueName(change)), value: printValue(change.after) };
        const fixes = [
          {
            title: msg('Set it back to {value}', { value: printValue(change.before) }),
            repair: { kind: 'revert', revert },
          },
          { title: msg('Keep the sheet as it is'), repair: { kind: 'forget', revert } },
        ] as const;
        const message = msg('#{number} was undone, but {name} still has {what} {value}.', values);
        return { ...stranded, finding: { severity: 'warning', message, fixes } };
      });
  }

  /** Forgets the changes on which the note and the sheet agree again. */
  async tidy(folder: CampaignFolder): Promise<void> {
    await this.store(this.all().filter((stranded) => stateOf(stranded, folder) !== 'agreed'));
  }

  async forget({ path, change }: Revert): Promise<void> {
    const key = JSON.stringify([path, change]);
    await this.store(this.all().filter(({ revert }) => JSON.stringify([revert.path, revert.change]) !== key));
  }

  private all(): Stranded[] {
    return this.services.context.workspaceState.get<Stranded[]>(KEY, []);
  }

  /** A caller either adds or removes, never both, so an unchanged length means an unchanged list. */
  private async store(stranded: readonly Stranded[]): Promise<void> {
    if (stranded.length === this.all().length) return;
    await this.services.context.workspaceState.update(KEY, stranded.slice(-MOST));
    this.services.store.changed();
  }

  private async remember(note: Address, changes: readonly RecordedChange[]): Promise<void> {
    const folder = await this.services.store.of(note);
    const added = changes.flatMap(({ number, offset, change, hints }): Stranded[] => {
      const path = sheetPath(folder, change);
      return path === undefined ? [] : [{ note, number, offset, revert: { path, change, hints } }];
    });
    const known = new Set(this.all().map((one) => JSON.stringify(one)));
    await this.store([...this.all(), ...added.filter((one) => !known.has(JSON.stringify(one)))]);
    await this.tidy(folder);
  }

  private async undone(document: vscode.TextDocument, before: Note, after: Note): Promise<void> {
    const { store, writer } = this.services;
    const folder = await store.of(document.uri.toString());
    const gone = changesTakenBack(before, after);
    const paths = new Set([...gone, ...changesOnlyIn(after, before)].map(({ change }) => sheetPath(folder, change)));
    // The editor may not have reported the sheets' part of the undo yet, so even sheets that look clean are saved.
    const sheets = vscode.workspace.textDocuments.filter(({ uri }) => paths.has(folder.listedAs(uri.toString())));
    reportUnsaved(await writer.save(document, sheets));
    await this.remember(document.uri.toString(), gone);
  }
}

function sheetPath({ campaign }: CampaignFolder, { who }: Change): string | undefined {
  return holdersNamed(campaign, who)[0]?.path;
}

/** Whether the sheet still holds the change. That is unknown for another campaign's note, a sheet that does not read, or a record that is not saved yet. */
function stateOf({ note, number, revert: { path, change } }: Stranded, folder: CampaignFolder) {
  const sheet = holdersNamed(folder.campaign, change.who).find((listed) => listed.path === path)?.value;
  if (!sheet || folder.pathOf(note) === note) return 'unknown';
  if (!holds(sheet, change, change.after)) return 'agreed';
  const read = folder.note(folder.pathOf(note));
  if (!read || !recordsChange(read, { number, change })) return 'stranded';
  return openDocument(note)?.isDirty ? 'unknown' : 'agreed';
}
