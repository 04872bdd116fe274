import * as vscode from 'vscode';
import { literal } from '../core/1-languages/message';
import type { OutlineEntry } from '../core/2-model/module/views';
import { Queue } from '../core/4-workspace/queue';
import { isSessionPath } from '../core/4-workspace/tonight';
import { campaignOutline, type OutlineSource } from '../core/5-show/outline/campaign';
import { inBackground, resultOf, showFile } from './actions/messages';
import { markdownOf } from './help/hover';
import { t } from './language';
import { sessionWorld } from './pages/page';
import type { Feature, Needs } from './services';

const ROOT = '';

/** The Campaign view: a tree of the campaign in front. It shows only in a window with a campaign. */
export const campaignView: Feature<'store' | 'sessions' | 'actions' | 'command' | 'keep'> = (services) => {
  const { store, sessions, actions, command, keep } = services;
  const tree = new CampaignTree(() => sourceOf(services));
  const view = vscode.window.createTreeView('rollbook.campaign', { treeDataProvider: tree, showCollapseAll: true });
  const redraw = store.views.subscribe('slow', () => view.visible && tree.loads.add(() => tree.refresh()));
  keep(
    view,
    tree,
    view.onDidChangeVisibility(redraw),
    view.onDidCollapseElement(({ element }) => tree.collapsed.add(element)),
    view.onDidExpandElement(({ element }) => tree.collapsed.delete(element)),
  );

  command('outline.open', async (id: string) => {
    const [at, { folder }] = [tree.entry(id)?.at, await sessions.current()];
    if (at) await showFile(folder.addressOf(at.path), at.line);
  });
  for (const kind of ['roll', 'fight', 'tick'])
    command(`outline.${kind}`, async (id: string) => {
      const step = tree.entry(id)?.step;
      return step && resultOf(await actions.perform({ action: step.action((await sourceOf(services)).world) }));
    });
};

async function sourceOf({ store, sessions }: Needs<'store' | 'sessions'>): Promise<OutlineSource> {
  const { folder, path } = await sessionWorld(sessions);
  await store.complete(folder);
  const notes = folder.listing.notes.filter((one) => !folder.sheetNote(one));
  return {
    world: folder.world(folder.note(path), path),
    notes,
    sessions: notes.filter(isSessionPath),
    scan: (paths, pick) => folder.scanNotes(paths, pick),
  };
}

/** The tree's elements are ids. An id is the keys of the entries from the root down, joined by line breaks. */
class CampaignTree implements vscode.TreeDataProvider<string>, vscode.Disposable {
  readonly collapsed = new Set<string>();
  /** The children that the editor has been given, by their parent's id. A parent comes before its children. */
  private readonly branches = new Map<string, { entries: Map<string, OutlineEntry>; look: string }>();
  /** Loads take turns with refreshes. Otherwise a branch could be loaded from a parent that is being replaced. */
  readonly loads = new Queue();
  private readonly emitter = new vscode.EventEmitter<string | undefined>();
  readonly onDidChangeTreeData = this.emitter.event;

  constructor(private readonly source: () => Promise<OutlineSource>) {}

  entry(id: string): OutlineEntry | undefined {
    return this.branches.get(id.slice(0, id.lastIndexOf('\n')))?.entries.get(id);
  }

  readonly getChildren = inBackground(async (id: string = ROOT) => {
    await this.loads.add(async () => this.branches.has(id) || this.load(id));
    return [...(this.branches.get(id)?.entries.keys() ?? [])];
  });

  getTreeItem(id: string): vscode.TreeItem {
    const { label = literal(''), description, icon, at, step, children, expanded } = this.entry(id) ?? {};
    const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
    return {
      id,
      label: t(label),
      description: description && t(description),
      iconPath: icon === undefined ? undefined : new vscode.ThemeIcon(icon),
      collapsibleState: children ? (expanded ? Expanded : Collapsed) : None,
      // A click unfolds an entry with children, so such an entry is opened by a button instead.
      command: at && !children ? { title: '', command: 'rollbook.outline.open', arguments: [id] } : undefined,
      contextValue: [at && children && 'open', step?.kind].filter(Boolean).join(' '),
    };
  }

  resolveTreeItem(item: vscode.TreeItem, id: string): vscode.TreeItem {
    const summary = this.entry(id)?.tooltip;
    return Object.assign(item, { tooltip: summary && markdownOf(summary) });
  }

  /** Only branches that look different are sent again, since a branch may hold a whole bestiary. */
  async refresh(): Promise<void> {
    for (const [id, { look }] of [...this.branches]) {
      if (id !== ROOT && (!this.entry(id) || this.collapsed.has(id))) {
        this.branches.delete(id);
        if (this.entry(id)) this.emitter.fire(id);
      } else if ((await this.load(id)) !== look) this.emitter.fire(id || undefined);
    }
  }

  dispose(): void {
    this.emitter.dispose();
  }

  private async load(id: string): Promise<string> {
    const children = id === ROOT ? await campaignOutline(await this.source()) : await this.entry(id)?.children?.();
    const entries = new Map(children?.map((child) => [`${id}\n${child.key}`, child]));
    const branch = { entries, look: '' };
    this.branches.set(id, branch);
    return (branch.look = JSON.stringify([...entries.keys()].map((child) => this.getTreeItem(child))));
  }
}
