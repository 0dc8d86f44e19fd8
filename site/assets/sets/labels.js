/** Display names of shapes. */
import { t, tn } from "../lib/i18n.js";

/**
 * Return a phrase such as "5 words of 5 letters".
 * @param {{letters: number, shortest: number, longest: number}} shape
 */
export const describeShape = ({ letters, shortest: length, longest }) =>
  length === longest
    ? tn(
        "%(num)s word of %(length)s letters",
        "%(num)s words of %(length)s letters",
        letters / length,
        { length },
      )
    : t("%(letters)s letters in words of %(length)s or more", { letters, length });

/**
 * Return the text of the shape's heading on the Sets page.
 * @param {import("../lib/store.js").Shape} shape
 */
export const getShapeTitle = (shape) =>
  shape.isPangram
    ? t("Perfect pangrams: %(shape)s", { shape: describeShape(shape) })
    : describeShape(shape);
