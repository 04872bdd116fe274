import { execFileSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import * as esbuild from 'esbuild';
import { filesUnder, root, shared } from './build.mjs';
import { runInHost } from './host.mjs';
import { makePackage } from './package.mjs';

// Each file in test/bench/node, test/bench/host and test/bench/window exports `measure`, which gives its rows.
// `npm run bench -- 'growth|host/action'` runs those whose path matches.
const pattern = new RegExp(process.argv[2] ?? '');
const chosen = (folder) =>
  readdirSync(join(root, 'test/bench', folder))
    .map((file) => `${folder}/${file}`)
    .filter((path) => pattern.test(path))
    .map((path) => `./test/bench/${path}`);

const [inNode, inHost, inWindow] = ['node', 'host', 'window'].map(chosen);
if (!inNode.length && !inHost.length && !inWindow.length && !pattern.test('package'))
  throw new Error(`No measure matches ${pattern}.`);
const bundle = (options) => esbuild.build({ ...shared, platform: 'node', minify: true, ...options });
const print = (rows) => rows.forEach((row) => console.log(`| ${row.join(' | ')} |`));
const vsix =
  (inHost.length || inWindow.length || pattern.test('package')) && (await makePackage(join(root, 'out/rollbook.vsix')));

console.log(
  `\n${cpus().length} × ${cpus()[0].model}, Node ${process.versions.node}\n\n| Work | Measured | Target | Detail |\n|---|---|---|---|`,
);

if (inHost.length) {
  // Loaded as a file of its own, as the extension is, so that neither pays for resolving modules.
  const prepare = ({ extension }) =>
    bundle({ entryPoints: ['markdown-it'], outfile: join(extension, 'dist/markdown-it.js') });
  const suite = `import { runMeasures } from './test/bench/host.js';
    export const run = () => runMeasures([${inHost.map((path) => `require('${path}')`)}]);`;
  const result = await runInHost('code-server', suite, { prepare, minutes: 30 });
  if (result.error) throw new Error(result.error);
  print(result.rows);
}

for (const path of inNode) {
  const outfile = join(root, 'out/bench.cjs');
  const contents = `import { measure } from '${path}';
    measure(process.argv[2]).then((rows) => console.log(JSON.stringify(rows)));`;
  await bundle({ stdin: { contents, resolveDir: root }, outfile });
  const options = { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] };
  print(JSON.parse(execFileSync(process.execPath, ['--expose-gc', '--max-old-space-size=512', outfile], options)));
}

if (pattern.test('package')) {
  const folder = join(root, 'media/pictures');
  const pictures = Object.keys(await filesUnder(folder)).map((file) => statSync(join(folder, file)).size);
  const size = statSync(vsix).size - pictures.reduce((a, b) => a + b, 0);
  print([['Package without its pictures', `${(size / 1e6).toFixed(2)} MB`, 'under 1 MB', '']]);
}

for (const [index, path] of inWindow.entries()) {
  await bundle({
    entryPoints: [path],
    external: ['esbuild'],
    format: 'esm',
    outfile: join(root, `out/bench-${index}.mjs`),
  });
  print(await (await import(`../out/bench-${index}.mjs`)).measure(runInHost));
}
