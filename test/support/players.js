import { pathWithin } from '../../src/core/4-workspace/address';
import { playerSnapshot, playersWorld } from '../../src/core/5-show/players/screen';
import { recapOf, recapRequest } from '../../src/core/5-show/recap/recap';
import { Game, NOTE, t } from './game';
import { at, ROOT } from './memory-store';
import { Table } from './table';

/** A game that keeps its earlier sessions, and says what its players get. */
export class Campaign extends Game {
  earlier = [];

  nextSession() {
    this.earlier.push({ path: `sessions/${this.earlier.length + 1}.md`, note: this.note });
    super.nextSession();
  }

  get sessions() {
    return [...this.earlier, { path: NOTE, note: this.note }];
  }

  type(text) {
    this.write(NOTE, `${this.text().trimEnd()}\n\n${text}\n`);
  }

  screen(playing = this.earlier.length) {
    const world = this.folder.world(this.sessions[playing].note, NOTE);
    return playerSnapshot(world, t, (link, from) => `${from} → ${link}`);
  }

  /** `null` asks for the whole campaign's. */
  recap(path = NOTE) {
    const { markdown, chart } = recapOf(
      {
        campaign: this.world.campaign,
        notes: this.sessions.filter((one) => !path || one.path === path),
        later: path
          ? this.sessions.slice(this.sessions.findIndex((one) => one.path === path) + 1).map(({ note }) => note)
          : [],
        isWhole: !path,
      },
      t,
    );
    return markdown() + (chart ?? '');
  }

  /** All that the players could be sent, whichever session is asked for. */
  get published() {
    const each = this.sessions.flatMap(({ path }, index) => [JSON.stringify(this.screen(index)), this.recap(path)]);
    return [...each, this.recap(null)].join('\n');
  }
}

/** The whole store, with what its players get. */
export class PlayersTable extends Table {
  /** The players' screen for tonight's session. */
  async screen() {
    const folder = await this.store.current(at('any.md'));
    return playerSnapshot(await playersWorld(folder, await this.sessions.tonight(folder)), t);
  }

  /** The recap of a session, or with no path that of the campaign. */
  async recap(path) {
    const request = await recapRequest(await this.store.current(at('any.md')), path ?? (await this.tonight()), !path);
    const { markdown, chart = '' } = recapOf(request, t);
    return markdown() + chart;
  }

  /** Every file's text on disk, by path. */
  get texts() {
    return Object.fromEntries([...this.disk].map(([address, { text }]) => [pathWithin(ROOT, address), text]));
  }
}

function partsIn(value) {
  return value && typeof value === 'object' ? [value, ...Object.values(value).flatMap(partsIn)] : [];
}

/** The value of each meter in a part of a snapshot, by its name. */
export function metersIn(shown) {
  return Object.fromEntries(
    partsIn(shown).flatMap(({ kind, name, value }) => (kind === 'meter' ? [[t(name), value]] : [])),
  );
}

export function foesOn(screen) {
  return partsIn(screen.cards).flatMap(({ side, name, head }) =>
    side === 'foes' ? `${name}: ${t(head[0].text)}` : [],
  );
}
