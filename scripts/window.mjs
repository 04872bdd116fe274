import { deepStrictEqual } from 'node:assert';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Polls until `check` gives something truthy without throwing. */
export async function until(check, what = check.toString(), ms = 20_000) {
  let last;
  for (const deadline = Date.now() + ms; Date.now() < deadline; await pause(50)) {
    try {
      const value = await check();
      if (value) return value;
    } catch (error) {
      last = error;
    }
  }
  throw new Error(`Gave up waiting for ${what}${last ? `\n${last.message}` : ''}`);
}

/** A real VS Code window in a browser, driven as a GM would: by keys and clicks. */
export class Window {
  /** Content security policy violations in any frame. */
  violations = [];

  static async open(browser, address, folder, viewport = { width: 1280, height: 860 }) {
    const window = new Window();
    const context = await browser.newContext({ viewport });
    Object.assign(window, { folder, page: await context.newPage() });
    window.page.setDefaultTimeout(20_000);
    window.page.on(
      'console',
      (message) =>
        /Content Security Policy/i.test(message.text()) &&
        /webview/.test(message.location().url) &&
        window.violations.push(message.text()),
    );
    await window.page.goto(address);
    await window.ready();
    return window;
  }

  async ready() {
    await this.page.locator('.activitybar .action-label[aria-label^="Rollbook"]').waitFor({ timeout: 90_000 });
  }

  async reload() {
    await this.page.reload();
    await this.ready();
  }

  close() {
    return this.page.context().close();
  }

  /** A file is empty for a moment while it is saved, so an empty one is read again for a while. */
  read(path) {
    for (const deadline = Date.now() + 500; ;) {
      const text = readFileSync(join(this.folder, path), 'utf8');
      if (text || Date.now() > deadline) return text;
    }
  }

  /** The disk has a record before the window does, and nobody acts on a result that they have not seen. */
  async saved(path, pattern) {
    await until(() => pattern.test(this.read(path)), `${pattern} in ${path}`);
    await pause(300);
  }

  holds(paths, texts) {
    return until(
      () => (
        deepStrictEqual(
          paths.map((path) => this.read(path)),
          texts,
        ),
        true
      ),
      `the texts of ${paths}`,
    );
  }

  get box() {
    return this.page.locator('.quick-input-widget .quick-input-box input');
  }

  row(text) {
    return this.page.locator('.quick-input-list .monaco-list-row', { hasText: text }).first();
  }

  async palette(text, row) {
    await until(
      async () => {
        await this.page.locator('.part.statusbar').click({ position: { x: 500, y: 10 } });
        await this.page.keyboard.press('F1');
        // An editor that is still opening takes the focus and closes the palette, so typed text could land in it.
        await this.box.waitFor({ timeout: 2000 });
        await this.box.evaluate((box, value) => {
          box.value = value;
          box.dispatchEvent(new globalThis.Event('input'));
        }, text);
        await this.row(row).click({ timeout: 4000 });
        return true;
      },
      `${text} in the palette`,
      40_000,
    );
  }

  command(title) {
    return this.palette(`>${title}`, title);
  }

  async openFile(name) {
    await this.palette(name, name);
    await this.page.locator('.tab.active', { hasText: name }).first().waitFor();
  }

  asked(title) {
    return this.page.locator('.quick-input-title', { hasText: title }).waitFor();
  }

  async type(title, text) {
    // The question before may have a like title and still be closing, and then the text goes with it.
    await until(async () => {
      await this.asked(title);
      await this.box.fill(text);
      await pause(250);
      return (await this.box.inputValue()) === text;
    }, `“${text}” in the box for ${title}`);
    await this.page.keyboard.press('Enter');
  }

  async pick(title, text) {
    await this.asked(title);
    await this.row(text).click();
  }

  async tick(title, ...texts) {
    await this.asked(title);
    for (const text of texts) await this.row(text).click();
    await pause(250);
    await this.page.locator('.quick-input-widget .monaco-button', { hasText: 'OK' }).last().click();
  }

  async quickRoll(text) {
    await this.command('Rollbook: Quick Roll');
    await this.type('Quick Roll', text);
  }

  lens(text) {
    return this.page.locator('.codelens-decoration a', { hasText: text }).filter({ visible: true }).first();
  }

  /** The editor replaces a lens's element whenever it refreshes them, which may swallow a click in mid-flight. */
  async clickLens(text) {
    await this.lens(text).waitFor();
    await pause(700);
    await this.lens(text).click();
  }

  async theme(name) {
    await this.command('Preferences: Color Theme');
    await this.row('Modern').waitFor();
    await this.box.fill(name);
    await this.row(name).click();
  }

  async goToLine(line) {
    await this.palette(`:${line}`, /line/i);
  }

  /** The results and sentences that are drawn in the source, from the top down. */
  marks() {
    return this.page
      .locator('.view-line span[class*="ced-"]')
      .evaluateAll((spans) =>
        spans
          .sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top)
          .flatMap((span) => /^"(.+)"$/.exec(window.getComputedStyle(span, '::after').content)?.[1] ?? []),
      );
  }

  goToEnd() {
    return this.page.keyboard.press(process.platform === 'darwin' ? 'Meta+ArrowDown' : 'Control+End');
  }

  /** The frame that holds `selector`, which tells the dashboard from the player view and the preview. */
  frameWith(selector) {
    return until(
      async () => {
        for (const frame of this.page.frames())
          if (
            await frame
              .locator(selector)
              .count()
              .catch(() => 0)
          )
            return frame;
        return undefined;
      },
      selector,
      40_000,
    );
  }

  async dashboard() {
    const shown = await this.page.locator('.part.sidebar .title-label', { hasText: /rollbook/i }).isVisible();
    if (!shown) {
      await this.page.locator('.activitybar .action-label[aria-label^="Rollbook"]').click();
      // A pointer left on the icon brings up its tooltip, which covers the dashboard's buttons.
      await this.page.mouse.move(200, 10);
    }
    return this.frameWith('main.dashboard');
  }

  async sidebarWidth(width) {
    const { x, width: now, y } = await this.page.locator('.part.sidebar').boundingBox();
    await this.page.mouse.move(x + now, y + 300);
    await this.page.mouse.down();
    await this.page.mouse.move(x + width, y + 300, { steps: 4 });
    await this.page.mouse.up();
  }
}
