import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import { assert } from 'chai';
import { seeded } from '../support/evenings';
import { growing, grown, mutated } from './mutations';
import { READERS } from './readers';

/* global __filename, clearTimeout */

const SEED = Number(process.env.ROLLBOOK_SEED ?? 2026);
const RUNS = Number(process.env.ROLLBOOK_RUNS ?? 5000);
/** Every so many inputs, one is grown, and timed at two lengths. */
const GROWN_EVERY = 10;
const CAPS = { heapMb: 512, cpuMs: 2000, hangMs: 20_000 };
/** Eight times the input may take 32 times as long, which is half of what a square takes. Shorter times are noise. */
const GROWTH = { times: 8, most: 32, floorMs: 60 };

function cpuMs(work) {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

/** Runs one input, and gives how far it got. A slow input is timed again, since the first time may be the compiler's. */
function attempt({ read, longest }, sample, input) {
  let reached = {};
  const isGrown = typeof input !== 'string';
  // Readers keep what they have read, so no two timings use the same text.
  const time = (length) => cpuMs(() => (reached = read(isGrown ? grown(input, length) : input, sample)));
  const least = (length) => Math.min(time(length * 1.01), time(length * 1.02), time(length * 1.03));
  if (time(longest) > (isGrown ? GROWTH.floorMs : CAPS.cpuMs)) {
    const [long, short] = [least(longest), least(longest / GROWTH.times)];
    const told = `${long.toFixed(0)} ms, against ${short.toFixed(1)} ms for an eighth`;
    if (long > CAPS.cpuMs) throw new Error(`Too slow: ${told}`);
    if (long > GROWTH.floorMs && long > short * GROWTH.most) throw new Error(`Superlinear: ${told}`);
  }
  return isGrown ? ['grown'] : Object.keys(reached).filter((way) => reached[way]);
}

/** An input follows from the seed and its index alone, so a new worker can go on where one was stopped. */
function work({ name, first }) {
  const reader = READERS[name];
  const samples = reader.samples();
  for (let index = first; index < RUNS; index++) {
    const below = seeded(1 + (((SEED * 7919 + index) * 104_729) % 2_147_483_646));
    below(1);
    const sample = below(samples.length);
    const input = (index % GROWN_EVERY ? mutated : growing)(samples[sample], below, samples);
    parentPort.postMessage({ index, input });
    try {
      parentPort.postMessage({ reached: attempt(reader, sample, input) });
    } catch (error) {
      parentPort.postMessage({
        failure: error.stack.split('\n', /^Error: (?:Too|Super)/.test(error.stack) ? 1 : 4).join('\n'),
      });
    }
  }
}

/** Runs a reader's inputs in workers, which are stopped when they hang or outgrow the heap. */
async function fuzz(name) {
  const [counts, failures] = [{}, []];
  for (let current = { index: -1 }, isDone = false; !isDone;) {
    const fail = (cause) => failures.push(`#${current.index} ${JSON.stringify(current.input)}\n${cause}`);
    const worker = new Worker(__filename, {
      workerData: { name, first: current.index + 1 },
      resourceLimits: { maxOldGenerationSizeMb: CAPS.heapMb, stackSizeMb: 1 },
    });
    const watchdog = setTimeout(() => (fail('It hangs.'), worker.terminate()), CAPS.hangMs);
    worker.on('message', ({ reached = [], failure, ...started }) => {
      watchdog.refresh();
      if ('index' in started) current = started;
      if (failure) fail(failure);
      for (const way of reached) counts[way] = (counts[way] ?? 0) + 1;
    });
    worker.on('error', (error) => fail(error.stack));
    const code = await new Promise((resolve) => worker.on('exit', resolve));
    clearTimeout(watchdog);
    isDone = code === 0 || current.index < 0 || failures.length > 20;
  }
  return { counts, failures };
}

if (isMainThread)
  describe(`fuzzing, with seed ${SEED}`, () => {
    for (const [name, { deep }] of Object.entries(READERS))
      it(`${name} never throw, hang or take superlinear time`, async () => {
        const { counts, failures } = await fuzz(name);
        console.log(`    ${name}: ${RUNS} inputs, ${JSON.stringify(counts)}`);
        assert.isEmpty(failures, `\n\n${failures.join('\n\n')}\n\n`);
        for (const [way, share] of Object.entries(deep)) assert.isAtLeast(counts[way] ?? 0, RUNS * share, way);
      });
  });
else work(workerData);
