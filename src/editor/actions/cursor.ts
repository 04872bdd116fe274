import * as vscode from 'vscode';
import { covers, lineStart } from '../../core/1-languages/text';
import type { Note } from '../../core/2-model/notes/note';
import type { Address } from '../../core/4-workspace/address';
import type { Notes } from '../../core/4-workspace/notes';
import type { Written } from '../../core/4-workspace/writer';
import { noteEditor } from '../workspace/disk';
import { offsetIn, positionIn } from '../workspace/positions';

const TYPING_PAUSE = 700;
/** Where and when the GM last typed, and the text of that line. */
let typed: { document: vscode.TextDocument; at: number; line: string } | undefined;
let clicked: { document: vscode.TextDocument; version: number } | undefined;
/** The blank line below a new block that the cursor was put on. */
let waiting: { editor: vscode.TextEditor; line: number } | undefined;

/** When the GM types on the blank line below a record, adds blank lines to keep the text apart from its neighbours. */
function keepApart(document: vscode.TextDocument, { range, text }: vscode.TextDocumentContentChangeEvent): void {
  if (waiting?.editor.document !== document) return;
  const { editor, line } = waiting;
  const hasText = (at: number) => at < document.lineCount && !document.lineAt(at).isEmptyOrWhitespace;
  const gaps = [line, line + 1].filter((at) => at > 0 && hasText(at - 1) && hasText(at));
  if (range.start.line !== line || text.includes('\n') || !gaps.length) waiting = undefined;
  // If the GM types again first, the editor refuses this edit, and that keystroke makes another try.
  else if (editor === vscode.window.activeTextEditor)
    void editor.edit((edit) => gaps.forEach((at) => edit.insert(new vscode.Position(at, 0), '\n')), {
      undoStopBefore: false,
      undoStopAfter: false,
    });
}

/** Watches typing and clicks, so that the cursor is never moved while the GM is in mid-sentence or elsewhere. */
export function watchCursor(): vscode.Disposable {
  return vscode.Disposable.from(
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges: [change] }) => {
      const isKey = change && change.text.length + change.rangeLength <= 2;
      const isOwn = waiting && change?.text.trim() === '' && change.range.start.character === 0;
      if (change) keepApart(document, change);
      if (isKey && !isOwn && document === vscode.window.activeTextEditor?.document)
        typed = { document, at: Date.now(), line: document.lineAt(change.range.start.line).text };
    }),
    vscode.window.onDidChangeTextEditorSelection(({ kind, textEditor: { document } }) => {
      if (kind === vscode.TextEditorSelectionChangeKind.Mouse) clicked = { document, version: document.version };
    }),
  );
}

export function isBeingTypedIn(document: vscode.TextDocument): boolean {
  return typed?.document === document && Date.now() - typed.at < TYPING_PAUSE;
}

/** The cursor's offset. There is none if the note is not on screen, or if the cursor is still at its very start. */
export function cursorIn(document: vscode.TextDocument, note: Note): number | undefined {
  const editor = [vscode.window.activeTextEditor, ...vscode.window.visibleTextEditors].find(
    (one) => one?.document === document,
  );
  return (editor && offsetIn(note, editor.selection.active)) || undefined;
}

/** The record that the cursor of the note in front stands in. */
export function recordAtCursor(notes: Notes): { note: Address; number: number } | undefined {
  const editor = noteEditor();
  if (!editor) return undefined;
  const note = notes.of(editor.document);
  const offset = offsetIn(note, editor.selection.active);
  const record = note.records.find(({ from, to }) => covers({ from: lineStart(note.text, from), to }, offset));
  return record && { note: editor.document.uri.toString(), number: record.written.entry.number };
}

/** A line is finished when it is a heading, or ends in a full stop, a prompt or the like. */
function isInMidSentence(document: vscode.TextDocument, { line, character }: vscode.Position): boolean {
  const { text } = document.lineAt(line);
  if (typed?.document !== document || typed.line !== text) return false;
  return /\p{L}/u.test(text.slice(character)) || !/^#+ |(?:^|[.!?…`]["'”»)*_]*)\s*$/.test(text);
}

/** Puts the cursor below a new record, where the story goes on. */
export function moveCursor({ file, edits: { note, cursor, splice } }: Written, notes: Notes): void {
  const editor = vscode.window.visibleTextEditors.find((visible) => visible.document === file);
  if (!editor || cursor === undefined || notes.of(file) !== note || isBeingTypedIn(editor.document)) return;
  const { document } = editor;
  if (clicked?.document === document && clicked.version === document.version) return;
  // A record that is added right at the cursor, at the end of the file, pushes the cursor along.
  const isPushed = covers(
    { from: splice.from, to: splice.from + splice.text.length },
    offsetIn(note, editor.selection.active),
  );
  const own = isPushed ? positionIn(note, splice.from) : editor.selection.active;
  const stays = isInMidSentence(document, own);
  if (stays && !isPushed) return;
  const position = stays ? own : positionIn(note, cursor);
  editor.selection = new vscode.Selection(position, position);
  waiting = stays ? undefined : { editor, line: position.line };
  editor.revealRange(new vscode.Range(position, position));
}
