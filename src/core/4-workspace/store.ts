import { RecentlyUsed } from '../1-languages/recent';
import { Rules } from '../2-model/rules';
import { foldersAbove, isUntitled, pathWithin, type Address } from './address';
import { openFileAt, type Files, type OpenFile } from './files';
import { CampaignFolder } from './folder';
import { Loader } from './loader';
import { Notes } from './notes';
import { Queue } from './queue';
import { markedFolder } from './roots';
import { Views } from './views';

/** Beyond this many campaigns, one that has no file open and is no workspace folder is dropped, with its watcher. */
const MOST_KEPT = 4;

/** Something that happened to a file. `listed` means that it was created or deleted. */
export type Change =
  | { readonly kind: 'edited' | 'saved' | 'closed'; readonly file: OpenFile }
  | { readonly kind: 'written' | 'listed'; readonly address: Address };

/** All that a window knows of its files: the campaigns, the notes, and the queue of writes. Nothing is read unasked. */
export class Store {
  readonly notes: Notes;
  readonly views: Views;
  /** Writes take turns here. */
  readonly queue = new Queue();
  /** Rises with every change, so that a plan can tell whether what it was made from still holds. */
  revision = 0;
  private readonly campaigns = new RecentlyUsed<{ loader: Loader; unwatch?: () => void }>(MOST_KEPT);
  /** The root of the campaign that each folder is in. */
  private readonly roots = new Map<Address | undefined, Promise<Address | undefined>>();

  constructor(
    readonly files: Files,
    readonly rules: Rules,
    failed: (error: unknown) => void = (error) => files.report(error),
  ) {
    this.notes = new Notes(files, rules);
    this.views = new Views(() => this.queue.running, failed);
  }

  /** The campaigns that have been read so far. */
  get folders(): CampaignFolder[] {
    return this.campaigns.values.map(({ loader }) => loader.folder);
  }

  get anyCampaign(): boolean {
    return this.folders.some(({ campaign }) => campaign.exists);
  }

  /** The one way in for an edit, a save and a change on disk. */
  async enter(change: Change): Promise<void> {
    const address = 'file' in change ? change.file.uri.toString() : change.address;
    const folder = this.holderOf(address);
    const [loader, path] = [folder && this.loaderOf(folder), folder?.listedAs(address) ?? ''];
    const wasKept = this.notes.forget(folder?.addressOf(path) ?? address);
    if (change.kind === 'edited') {
      loader?.edited(change.file, path);
      this.changed();
      return;
    }
    if (change.kind === 'closed') this.trim();
    if (change.kind === 'listed' && /\/rollbook\.ya?ml$/i.test(address)) this.rootsChanged();
    if (wasKept && !openFileAt(this.files, address)) this.changed();
    await loader?.touched(path, change.kind === 'listed');
  }

  /** Says that something which the views show is different. */
  changed(): void {
    this.revision++;
    this.views.changed();
  }

  rootsChanged(): void {
    this.roots.clear();
    this.changed();
  }

  /** The campaign of a file: the nearest folder with a `rollbook.yaml`, or else its workspace folder. */
  async of(address: Address | undefined): Promise<CampaignFolder> {
    if (address === undefined || isUntitled(address)) return this.at(this.files.workspaceFolders()[0]);
    const [parent] = foldersAbove(address);
    const root = this.roots.get(parent) ?? this.rootOf(address);
    this.roots.set(parent, root);
    return this.at(await root);
  }

  async at(root: Address | undefined): Promise<CampaignFolder> {
    let loader = this.campaigns.use(root ?? '')?.loader;
    if (!loader) {
      this.trim();
      loader = new Loader(this.files, new CampaignFolder(this, root));
      this.campaigns.set(root ?? '', { loader, unwatch: root === undefined ? undefined : this.files.watch(root) });
    }
    await loader.loaded;
    return loader.folder;
  }

  /** The campaign of a file, checked against the disk and with every sheet read. */
  async current(address: Address): Promise<CampaignFolder> {
    const known = this.holderOf(address);
    this.roots.delete(foldersAbove(address)[0]);
    const [folder] = await Promise.all([this.of(address), known && this.catchUp(known)]);
    await (folder === known ? undefined : this.catchUp(folder));
    return folder;
  }

  /** Settles when every sheet and stat block of a campaign has been read. */
  async complete(folder: CampaignFolder): Promise<void> {
    await this.loaderOf(folder)?.complete;
  }

  /** Checks a campaign against the disk. With `thorough` it checks every file and note, however many there are. */
  async catchUp(folder: CampaignFolder, thorough = false): Promise<void> {
    const loader = this.loaderOf(folder);
    await loader?.sheetsRead;
    if (thorough) this.forgetNotesOf(folder);
    await loader?.catchUp(thorough);
  }

  /** Forgets a campaign's closed notes that have changed on disk. */
  async checkNotes(folder: CampaignFolder, paths: Iterable<string>): Promise<void> {
    const check = async (address: Address) =>
      (await this.notes.isStale(address)) && this.enter({ kind: 'written', address });
    await Promise.all([...paths].map((path) => check(folder.addressOf(path))));
  }

  /** The campaign that holds a file, among those that have been read. */
  holderOf(address: Address): CampaignFolder | undefined {
    const depth = ({ root }: CampaignFolder) => root?.length ?? 0;
    return this.folders
      .filter(({ root }) => root && pathWithin(root, address) !== undefined)
      .sort((a, b) => depth(b) - depth(a))[0];
  }

  /** A campaign's loader. There is none once the campaign has been dropped from the store. */
  loaderOf({ root }: CampaignFolder): Loader | undefined {
    return this.campaigns.peek(root ?? '')?.loader;
  }

  dispose(): void {
    this.views.dispose();
    for (const { unwatch } of this.campaigns.values) unwatch?.();
  }

  /** A loose note outside the workspace has no campaign, since its folder could be a whole home directory. */
  private async rootOf(address: Address): Promise<Address | undefined> {
    const inWorkspace = (folder: Address) => this.files.workspaceFolders().includes(folder);
    return (await markedFolder(this.files, address)) ?? foldersAbove(address).find(inWorkspace);
  }

  private forgetNotesOf({ root }: CampaignFolder): void {
    this.notes.forgetAll((address) => root !== undefined && pathWithin(root, address) !== undefined);
  }

  private trim(): void {
    const inUse = (root: Address) =>
      this.files.workspaceFolders().includes(root) ||
      this.files.openFiles().some(({ uri }) => pathWithin(root, uri.toString()) !== undefined);
    for (const { loader, unwatch } of this.campaigns.trim(
      ({ loader: { folder } }) => !folder.root || inUse(folder.root),
    )) {
      unwatch?.();
      this.forgetNotesOf(loader.folder);
    }
  }
}
