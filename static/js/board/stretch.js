/**
 * The view with only some steps of its history.
 * @template {{ history: unknown[], jump_ins?: number[] }} V
 * @param {V} view
 * @param {number} from
 * @param {number} [to]
 * @returns {V}
 */
export function stretchOf(view, from, to) {
  return {
    ...view,
    history: view.history.slice(from, to),
    jump_ins: view.jump_ins?.map((step) => step - from),
  };
}
