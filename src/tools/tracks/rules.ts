export const BOXES = 5;

export interface Track {
  readonly name: string;
  /** The track's file. The built-in track has none. */
  readonly path?: string;
  readonly worsens: readonly string[];
  readonly recovers: readonly string[];
  readonly parts: number;
  readonly locked: boolean;
  readonly recovery: 'parts' | 'boxes';
  readonly stages: readonly string[];
  /** Players never see the track. */
  readonly secret: boolean;
}

/** How full a condition track is: whole boxes, and parts of the next one. */
export interface Fill {
  readonly boxes: number;
  readonly parts: number;
}

/** The difficulty of a roll against a track. Only full boxes raise it. */
export function trackDifficulty({ boxes }: Fill): number {
  return 10 + 2 * boxes;
}

export function partsFilled({ boxes, parts }: Fill, track: Pick<Track, 'parts'>): number {
  return boxes * track.parts + parts;
}

/** Whether a recovery would clear anything. */
export function canRecover(fill: Fill, track: Track): boolean {
  return fill.parts > 0 || (fill.boxes > 0 && !track.locked);
}
