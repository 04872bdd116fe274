import * as vscode from 'vscode';
import { closeAll, command, pause } from '../support/editor';
import { timed } from './work';

/** The extension host's half of the measures in `window/`, which ask for each step through a file. */
export async function run() {
  const { fs, workspaceFolders } = vscode.workspace;
  const own = (name) => vscode.Uri.joinPath(workspaceFolders[0].uri, name);
  const file = (path) => own(`campaign/${path}`);
  const put = (name, value) => fs.writeFile(own(name), Buffer.from(JSON.stringify(value)));
  const read = async (name) => JSON.parse(Buffer.from(await fs.readFile(own(name))));
  await put('started', true);

  // A button in the status bar stands in for a key binding, so that the floor and a macro start with a gesture too.
  const button = Object.assign(vscode.window.createStatusBarItem(), { text: 'Bench' });
  button.show();
  let [ended, end] = [];
  vscode.commands.registerCommand('bench.step', async (step, ...given) => {
    await steps[step](...given);
    end(Date.now());
  });

  const steps = {
    async bareEdit(path, words) {
      const document = await vscode.workspace.openTextDocument(file(path));
      const edit = new vscode.WorkspaceEdit();
      edit.insert(document.uri, document.positionAt(document.getText().indexOf(words)), 'The torch gutters.\n\n');
      await vscode.workspace.applyEdit(edit);
      await document.save();
    },
    async show(path, ...words) {
      const editor = await vscode.window.showTextDocument(file(path), { preview: false });
      const source = editor.document.getText();
      const position = editor.document.positionAt(words.reduce((from, one) => source.indexOf(one, from), 0));
      editor.selection = new vscode.Selection(position, position);
      editor.revealRange(editor.selection, vscode.TextEditorRevealType.InCenter);
    },
    async command(name, ...given) {
      const result = await command(name, ...given.map((one) => (one?.file ? file(one.file) : one)));
      if (result?.ok === false) throw new Error(`${JSON.stringify(given)}: ${result.error}`);
      return result?.number;
    },
    async atCursor(name) {
      const { document, selection } = vscode.window.activeTextEditor;
      const found = await command(name, document.uri, selection.active.translate(0, 1));
      if (!(found.items ?? found).length) throw new Error(`${name} found nothing.`);
    },
    bind(...step) {
      button.command = { title: '', command: 'bench.step', arguments: step };
      ended = new Promise((resolve) => (end = resolve));
    },
    ended: () => ended,
    closeAll,
    end: () => put('result.json', {}),
  };
  for (let number = 1, step; step !== 'end'; number++) {
    let asked;
    while (!(asked = await read(`ask-${number}`).catch(() => undefined))) await pause(50);
    const answer = {};
    [step] = asked;
    answer.ms = await timed(async () => (answer.value = await steps[step](...asked.slice(1)))).catch(
      (error) => void (answer.error = error.message),
    );
    await put(`answer-${number}`, answer);
  }
}
