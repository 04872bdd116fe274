import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import * as esbuild from 'esbuild';
import { build, root, shared } from './build.mjs';
import { runInHost } from './host.mjs';
import { makePackage } from './package.mjs';
import { chromiumPath, codeServer, oldestDesktop, preferredHost, Unavailable } from './programs.mjs';

/**
 * Usage: test.mjs [unit | integration | web | e2e | long | fuzz] [pattern]. With no stage it runs the first four.
 * `test.mjs build` only builds and packages, for later runs with ROLLBOOK_BUILT=1.
 */
const [only, pattern] = process.argv.slice(2);

/** One module that imports every test in a folder, so that no list of them is kept by hand. */
function testsIn(folder) {
  const files = readdirSync(join(root, 'test', folder)).filter((file) => file.endsWith('.test.js'));
  return files.map((file) => `require('./test/${folder}/${file}');`).join('\n');
}

async function mocha(folder, flags, env = {}) {
  const outfile = join(root, `out/${folder}.cjs`);
  const external = ['mocha', 'playwright-core', 'vscode-oniguruma', 'axe-core'];
  await esbuild.build({
    ...shared,
    platform: 'node',
    sourcemap: 'inline',
    stdin: { contents: testsIn(folder), resolveDir: root },
    outfile,
    external,
  });
  const command = [
    '--enable-source-maps',
    join(root, 'node_modules/mocha/bin/mocha.js'),
    outfile,
    '--exit',
    '--fail-zero',
    ...flags,
    ...(pattern ? ['--grep', pattern] : []),
  ];
  return (
    spawnSync(process.execPath, command, { cwd: root, stdio: 'inherit', env: { ...process.env, ...env } }).status === 0
  );
}

async function integration(host) {
  const contents = `const { runSuite } = require('./test/support/runner.js');
    exports.run = () => runSuite(() => { ${testsIn('integration')} }, ${JSON.stringify({ pattern, host })});`;
  const { lines, passed, failed } = await runInHost(host, contents);
  console.log(`${lines.join('\n')}\n\n${passed} passed, ${failed} failed`);
  return passed > 0 && failed === 0;
}

const vsix = join(root, 'out/rollbook.vsix');
const host = preferredHost();
const browserWindow = () => [codeServer(), chromiumPath()];

/** `needs` gets the stage's programs, or throws `Unavailable`. */
const STAGES = {
  unit: { run: () => mocha('unit', ['--timeout', '60000', '--reporter', 'dot']) },
  integration: { needs: host === 'desktop' ? oldestDesktop : browserWindow, run: () => integration(host) },
  web: { needs: browserWindow, run: () => integration('web') },
  e2e: {
    needs: browserWindow,
    run: () => mocha('e2e', ['--bail', '--timeout', '240000', '--slow', '60000'], { ROLLBOOK_VSIX: vsix }),
  },
  long: {
    run: () =>
      mocha('unit', ['--timeout', '0', '--grep', 'property'], { ROLLBOOK_RUNS: process.env.ROLLBOOK_RUNS ?? '5000' }),
  },
  fuzz: { run: () => mocha('fuzz', ['--timeout', '0']) },
};

async function obstacleTo(stage) {
  try {
    await stage.needs?.();
    return undefined;
  } catch (error) {
    if (error instanceof Unavailable) return error.message;
    throw error;
  }
}

mkdirSync(join(root, 'out'), { recursive: true });
if (only === 'build') {
  await makePackage(vsix);
  process.exit(0);
}
if (only && !Object.hasOwn(STAGES, only)) {
  console.error(`There is no stage "${only}". The stages are ${Object.keys(STAGES).join(', ')}.`);
  process.exit(2);
}
const names = only ? [only] : ['unit', 'integration', 'web', 'e2e'];
if (!process.env.ROLLBOOK_BUILT) {
  if (names.includes('e2e')) await makePackage(vsix);
  else if (STAGES[only].needs) await build();
}

const maySkip = !only && !process.env.ROLLBOOK_EVERY_STAGE;
const [failed, skipped] = [[], []];
for (const name of names) {
  console.log(`\n== ${name} ==`);
  const obstacle = await obstacleTo(STAGES[name]);
  if (obstacle) {
    console.log(`This stage cannot run here. ${obstacle}`);
    (maySkip ? skipped : failed).push(name);
  } else if (!(await STAGES[name].run())) failed.push(name);
}
if (skipped.length) console.log(`\nNot run: ${skipped.join(', ')}`);
console.log(
  failed.length ? `\nFailed: ${failed.join(', ')}` : `\n${skipped.length ? 'The other' : 'All'} stages passed.`,
);
process.exit(failed.length ? 1 : 0);
