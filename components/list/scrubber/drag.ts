// How far a drag moves the scrubber's thumb. The further the pointer is to one side, the finer it moves.

/** Within this many pixels to either side, the thumb stays under the pointer. */
const NEAR = 40;
/** From this distance on, one page takes at least `PIXELS_A_PAGE`. */
const FAR = 180;
const PIXELS_A_PAGE = 10;

export interface Scale {
  total: number;
  /** The items on a page. */
  limit: number;
  /** Of the track, in pixels. */
  height: number;
}

export interface Drag {
  /** It has a fraction, so that many small moves add up. */
  position: number;
  /** Where the pointer was pressed. */
  x: number;
  /** Where the pointer was last. */
  y: number;
}

export function dragTo(drag: Drag, x: number, y: number, { total, limit, height }: Scale): Drag {
  const coarse = (total - 1) / height;
  const fine = Math.min(coarse, limit / PIXELS_A_PAGE);
  const away = Math.min(Math.max((Math.abs(x - drag.x) - NEAR) / (FAR - NEAR), 0), 1);
  const position = drag.position + (y - drag.y) * coarse * (fine / coarse) ** away;
  // Near the track, a pointer that has passed an end must come back to it before the thumb moves again.
  return { x: drag.x, y, position: away > 0 ? Math.min(Math.max(position, 1), total) : position };
}
