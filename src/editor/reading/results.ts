import * as vscode from 'vscode';
import { escapeMarkdown } from '../../core/1-languages/markdown/markup';
import type { Span } from '../../core/1-languages/problem';
import { covers } from '../../core/1-languages/text';
import type { Note } from '../../core/2-model/notes/note';
import { buildGroups } from '../../core/5-show/lenses/lens-groups';
import { fenceMarks, meaningMarks, recordFencesIn, type Annotation } from '../../core/5-show/reading/source';
import { recordView } from '../../core/5-show/wording/records';
import { inBackground } from '../actions/messages';
import { t } from '../language';
import { withDestinations } from '../lenses';
import type { Feature } from '../services';
import { NOTES } from '../workspace/disk';
import { offsetIn, rangeIn } from '../workspace/positions';

/** Each mark costs the editor a style rule, so only marks within this many lines of the screen are drawn. */
const NEAR = 60;

function nearScreen({ visibleRanges }: vscode.TextEditor, note: Note): Span {
  const [first = 0, last = 0] = [visibleRanges[0]?.start.line, visibleRanges.at(-1)?.end.line];
  return {
    from: offsetIn(note, new vscode.Position(Math.max(0, first - NEAR), 0)),
    to: offsetIn(note, new vscode.Position(last + NEAR, 0)),
  };
}

function decorationOf(note: Note, { at, indent, text, tone }: Annotation): vscode.DecorationOptions {
  const color = new vscode.ThemeColor(tone ? `rollbook.${tone}` : 'descriptionForeground');
  const after = { contentText: text, color, margin: `0 0 0 ${indent}ch`, fontStyle: tone ? 'normal' : 'italic' };
  return { range: rangeIn(note, { from: at, to: at }), renderOptions: { after } };
}

/** Draws each fence's sentence, and what the newest record means. */
export const sourceResults: Feature<'store' | 'sessions' | 'keep'> = (services) => {
  const { store, keep } = services;
  const sentences = vscode.window.createTextEditorDecorationType({
    rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
  });
  const drawn = new WeakMap<vscode.TextEditor, string>();

  const draw = async (editor: vscode.TextEditor) => {
    const { document } = editor;
    const marks = await withDestinations(services, document, (note, where) => {
      const near = nearScreen(editor, note);
      return [
        ...recordFencesIn(note, near).flatMap((fence) => fenceMarks(note, fence, t)),
        ...meaningMarks(note, buildGroups(note, where, near)),
      ].map((mark) => decorationOf(note, mark));
    });
    if (!marks && !drawn.has(editor)) return;
    const look = JSON.stringify([document.version, marks]);
    if (look === drawn.get(editor)) return;
    drawn.set(editor, look);
    editor.setDecorations(sentences, marks ?? []);
  };

  const drawAll = () => Promise.all(vscode.window.visibleTextEditors.map(draw));
  const soon = store.views.subscribe('quick', drawAll);
  keep(
    sentences,
    vscode.window.onDidChangeVisibleTextEditors(soon),
    vscode.window.onDidChangeTextEditorVisibleRanges(soon),
    vscode.languages.registerHoverProvider(NOTES, {
      provideHover: inBackground((document, position) =>
        fenceHover(store.notes.of(document), document.lineAt(position).range),
      ),
    }),
  );
  soon();
};

/** A fence's first line has room for one sentence, so its hover lists the sentences of all its records. */
function fenceHover(note: Note, range: vscode.Range): vscode.Hover | undefined {
  const line = { from: offsetIn(note, range.start), to: offsetIn(note, range.end) };
  const fence = recordFencesIn(note, line).find(({ from }) => covers(line, from));
  const items = fence?.entries.map(
    (entry) => `- ${escapeMarkdown(`#${entry.number} ${recordView(entry, t).sentence}`)}`,
  );
  return items && new vscode.Hover(new vscode.MarkdownString(items.join('\n')), range);
}
