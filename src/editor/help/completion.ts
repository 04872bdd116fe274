import * as vscode from 'vscode';
import { word } from '../../core/1-languages/message';
import { cursorInYaml } from '../../core/1-languages/yaml/shape';
import { kindOf, schemaOf } from '../../core/2-model/campaign/files';
import { SHEET_FILE } from '../../core/2-model/campaign/sheet';
import { HELP } from '../../core/2-model/module/views';
import { verbOf } from '../../core/2-model/prompts/prompt';
import type { Store } from '../../core/4-workspace/store';
import { suggest } from '../../core/5-show/help/suggest';
import { RULES } from '../../modules';
import { inBackground } from '../actions/messages';
import type { Playing } from '../actions/session-note';
import { t } from '../language';
import type { Feature } from '../services';
import { isNote, NOTES, YAML_FILES } from '../workspace/disk';
import { offsetIn } from '../workspace/positions';

const { Function: Verb, User, Value, Keyword, Property } = vscode.CompletionItemKind;
const KINDS = { verb: Verb, name: User, value: Value, keyword: Keyword };
const AGAIN = { title: '', command: 'editor.action.triggerSuggest' };

export const completion: Feature<keyof Playing | 'keep'> = ({ store, sessions, keep }) => {
  keep(
    vscode.languages.registerCompletionItemProvider(
      NOTES,
      {
        provideCompletionItems: inBackground((document, position) => inPrompt({ store, sessions }, document, position)),
      },
      '`',
      ' ',
      '(',
      '#',
      '[',
    ),
    vscode.languages.registerCompletionItemProvider(
      YAML_FILES,
      { provideCompletionItems: inBackground((document, position) => inYaml(store, document, position)) },
      ' ',
      '[',
    ),
  );
};

async function inPrompt({ store, sessions }: Playing, document: vscode.TextDocument, position: vscode.Position) {
  const pieces = document.lineAt(position).text.slice(0, position.character).split('`');
  const text = pieces.at(-1) ?? '';
  if (!isNote(document) || pieces.length % 2 || (pieces.length > 2 && pieces.at(-2) === '')) return undefined;
  const note = store.notes.of(document);
  const offset = offsetIn(note, position);
  const leaf = note.leaves.findLast(({ from }) => from <= offset);
  if (!leaf?.leaf.prompts || (!verbOf(text, note.rules) && !/^[a-z]*$/i.test(text))) return undefined;

  const folder = await store.of(document.uri.toString());
  // Outside a campaign only `roll:` is completed, so that a README is not offered verbs at every backtick.
  if (!folder.campaign.exists && verbOf(text, note.rules) !== 'roll') return undefined;
  const world = await sessions.worldOf(folder, document.uri.toString());
  const { from, items } = await folder.withNotes(() => suggest(text, world));
  const closers = text.slice(from).startsWith('[[')
    ? (/^\]*/.exec(document.lineAt(position).text.slice(position.character))?.[0].length ?? 0)
    : 0;
  const range = new vscode.Range(position.translate(0, from - text.length), position.translate(0, closers));
  return items.map(({ label, insert, detail, kind }, index) => ({
    ...new vscode.CompletionItem({ label, description: detail && t(detail) }, KINDS[kind]),
    insertText: insert,
    range,
    sortText: String(index).padStart(5, '0'),
    command: insert.endsWith(' ') ? AGAIN : undefined,
  }));
}

async function inYaml(store: Store, document: vscode.TextDocument, position: vscode.Position) {
  const folder = await store.of(document.uri.toString());
  const kind = kindOf(folder.pathOf(document.uri.toString()), RULES);
  if (!kind || (!folder.campaign.exists && kind !== SHEET_FILE)) return undefined;
  const lines = document.getText(new vscode.Range(new vscode.Position(0, 0), position)).split(/\r?\n/);
  if (/(?:^|\s)#/.test(lines.at(-1) ?? '')) return undefined;
  const cursor = cursorInYaml(schemaOf(kind, RULES), lines);
  const range = new vscode.Range(position.with({ character: cursor.column }), position);
  const item = (label: string, itemKind: vscode.CompletionItemKind, about?: string) => ({
    ...new vscode.CompletionItem(label, itemKind),
    range,
    insertText: cursor.onKey ? `${label}: ` : label,
    documentation: about && t(word(about)),
    command: cursor.onKey ? AGAIN : undefined,
  });
  const names = HELP.played(folder.campaign)
    .flatMap((help) => help.namesAt?.(kind.name, cursor.path, cursor.onKey, folder.campaign) ?? [])
    .map(({ name, text }) => item(name, Value, text));
  if (cursor.onKey) {
    const keys = new Map(cursor.shapes.flatMap(({ properties = {} }) => Object.entries(properties)));
    return [...names, ...[...keys].map(([key, { description }]) => item(key, Property, description))];
  }
  return [
    ...names,
    ...cursor.shapes
      .flatMap((shape) => (shape.type === 'boolean' ? ['true', 'false'] : (shape.enum ?? shape.const ?? [])))
      .map((value) => item(value, Keyword)),
  ];
}
