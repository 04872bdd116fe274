import { assert } from 'chai';
import { until } from '../../scripts/window.mjs';
import { EXAMPLE, installed } from '../support/installed';

const [FIRST, NEXT] = ['sessions/01-the-drowned-bell.md', 'sessions/session-03.md'];

describe('the story', () => {
  const editor = installed();
  let w, screen;
  const players = () => w.frameWith('main.players');
  const loaded = (image) => until(() => image.evaluate(({ naturalWidth }) => naturalWidth > 0));
  const tabsOfGroups = () =>
    w.page
      .locator('.editor-group-container')
      .evaluateAll((groups) =>
        groups.map((group) => [...group.querySelectorAll('.tab .label-name')].map((tab) => tab.textContent)),
      );
  before(async () => {
    w = await editor.open(EXAMPLE, FIRST, { width: 1500, height: 860 });
  });

  it('shows a passage until it is taken down, and then the heroes with their portraits', async () => {
    await w.clickLens('Show');
    await (await players()).locator('.shown', { hasText: 'Thirty years ago' }).waitFor();
    await w.page.locator('.statusbar-item', { hasText: 'Take down' }).click();
    screen = await players();
    await screen.locator('.hero', { hasText: 'Mira Vale' }).waitFor();
    await loaded(screen.locator('img.portrait').first());
    assert.isEmpty(w.violations);
  });

  it('shows a picture from the campaign', async () => {
    await w.goToLine(
      w
        .read(FIRST)
        .split('\n')
        .findIndex((line) => line.includes('belfry.svg')) +
        1 +
        ':5',
    );
    await w.command('Rollbook: Show to Players');
    await loaded(screen.locator('.shown img'));
    await w.command('Rollbook: Take Down');
  });

  it('adds a story line by its key, and keeps a secret until it is revealed', async () => {
    await w.goToLine(w.read(FIRST).split('\n').length);
    await w.page.keyboard.press('Shift+Alt+Enter');
    await w.type('Add Story Line', 'Aldous takes an oar.');
    await w.saved(FIRST, /\n\n> \[!story\] Aldous takes an oar\.\n/);
    await w.quickRoll('story: They row out.');
    await w.saved(FIRST, /oar\.\n\n> \[!story\] They row out\.\n/);
    await w.quickRoll('set: Bram (status cursed), secret');
    await w.quickRoll('check: Mira vs =30');
    await screen.locator('.latest:not(.tumbling)', { hasText: 'Mira Vale fails' }).waitFor();
    assert.notInclude(await screen.content(), 'cursed');
    await w.command('Rollbook: Reveal a Secret');
    await w.pick('Reveal which secret', 'cursed');
    await screen.locator('.hero', { hasText: 'cursed' }).waitFor();
  });

  it('opens the recap and the next session away from the players, whose heroes stay as they were', async () => {
    const before = await screen.locator('.heroes').innerText();
    await screen.locator('.latest').click();
    await w.command('Rollbook: Write Recap');
    await w.pick('A recap of what?', 'This session');
    await w.tick('These scenes have no open roll', 'The sluice house');
    await w.saved('recaps/01-the-drowned-bell.md', /Previously…[^]*Aldous takes an oar\.[^]*Mira Vale fails/);
    assert.include(w.read('recaps/01-the-drowned-bell.md'), 'They go by night');
    await screen.locator('.latest').click();
    await w.command('Rollbook: Next Session');
    await w.page.locator('.notification-toast .monaco-button', { hasText: 'Bring along' }).click();
    await w.saved(NEXT, /\[!read\] Previously…[^]*Aldous takes an oar[^]*## The sluice house/);
    assert.deepInclude(await tabsOfGroups(), ['Player View']);
    await screen.getByText('Rolls will appear here.').waitFor();
    assert.equal(await screen.locator('.heroes').innerText(), before);
  });
});
