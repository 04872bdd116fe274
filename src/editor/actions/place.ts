import * as vscode from 'vscode';
import { wordsOf } from '../../core/1-languages/markdown/words';
import type { Note } from '../../core/2-model/notes/note';
import { headingAbove, offsetOfPlay, scenesIn } from '../../core/2-model/notes/scenes';
import type { Address } from '../../core/4-workspace/address';
import type { Notes } from '../../core/4-workspace/notes';
import { isNote, openDocument } from '../workspace/disk';
import { lineIn, offsetIn } from '../workspace/positions';
import { cursorIn } from './cursor';

/** For each note, the line where the GM last typed, and the newest record at that time. It outlasts a closed tab. */
const marks = new Map<Address, { line: number; after?: number }>();

/** Tracks where the GM types, which is where the next record goes. Only moving the cursor does not count. */
export function watchPlace(notes: Notes): vscode.Disposable {
  return vscode.workspace.onDidChangeTextDocument(({ document, contentChanges, reason }) => {
    if (!isNote(document)) return;
    const uri = document.uri.toString();
    const isTyped = !reason && !notes.isOwnEdit(document) && vscode.window.activeTextEditor?.document === document;
    for (const { range, text } of contentChanges) {
      const end = range.start.line + text.split('\n').length - 1;
      const mark = marks.get(uri);
      // The blank line that Rollbook adds below new typing does not count as the GM's typing.
      const isSpacing = !text.trim() && range.start.isEqual(new vscode.Position((mark?.line ?? end) + 1, 0));
      if (isTyped && !isSpacing) marks.set(uri, { line: text.endsWith('\n') && text.trim() ? end - 1 : end });
      else if (mark && range.end.line < mark.line) mark.line += end - range.end.line;
    }
  });
}

/** Where a record that is about to be written goes. It also notes that this record is newer than the GM's typing. */
export function placeOfRecord(address: Address, note: Note, follows?: number, isMacro = false): number | undefined {
  const mark = marks.get(address);
  if (mark) mark.after = Math.min(mark.after ?? Infinity, note.nextNumber - 1);
  return placeOfPlay(address, note, follows, isMacro);
}

/** An offset in the block that the next record goes after. With no offset, the record goes at the end. */
export function placeOfPlay(address: Address, note: Note, follows?: number, isMacro = false): number | undefined {
  const { line, after = Infinity } = marks.get(address) ?? {};
  const mark = line === undefined ? undefined : { offset: offsetIn(note, new vscode.Position(line, 0)), after };
  const document = openDocument(address);
  return (
    offsetOfPlay(note, mark, follows) ?? (document && cursorIn(document, note)) ?? (isMacro ? undefined : opening(note))
  );
}

/** Where a prepared note's first record goes: in its first scene with a prompt, and not at the end of the note. */
function opening(note: Note): number | undefined {
  const [first, last] = [note.prompts[0]?.from ?? 0, note.prompts.at(-1)?.from ?? 0];
  const scene = scenesIn(note).findLast(({ from }) => from <= first);
  return scene && headingAbove(note, first) !== headingAbove(note, last) ? scene.end : undefined;
}

export function headingOfPlay(address: Address, note: Note): string | undefined {
  const offset = placeOfPlay(address, note);
  const heading = headingAbove(note, offset)?.leaf.heading;
  return heading && wordsOf(heading);
}

export function movePlay(address: Address, note: Note, offset: number): void {
  marks.set(address, { line: lineIn(note, offset) });
}
