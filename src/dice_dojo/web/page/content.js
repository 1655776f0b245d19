/** The katas, as content.py wrote them into the page. */

import { byId } from "#dom";

/**
 * @typedef {object} Stage
 * @property {string} id
 * @property {string} title
 * @property {boolean} extension
 * @property {boolean} heavy
 * @property {string} task HTML
 * @property {string} examples HTML
 * @property {string[]} hints HTML
 * @property {string} call One of its examples, to try
 * @property {{names: string[], text: string}[]} stubs What an extension adds to the learner's file
 * @property {string[]} functions
 * @property {string[]} introduces The names that it is the first to ask for
 * @property {string} checkpoint
 *
 * @typedef {object} Kata
 * @property {string} name
 * @property {string} title
 * @property {string} summary
 * @property {string} rules HTML
 * @property {string} stub
 * @property {string} starterTests
 * @property {boolean} canHunt
 * @property {string} reflection HTML
 * @property {string} solution HTML
 * @property {string} wholeSolution HTML, with the extensions
 * @property {Stage[]} stages
 */

/** @type {{storage: string, inRoom: boolean, katas: Kata[]}} */
export const { storage, inRoom, katas } = JSON.parse(byId("content").textContent);

/**
 * @param {Kata} kata
 * @param {boolean} extensions
 */
export function stagesOf(kata, extensions) {
  return kata.stages.filter((stage) => extensions || !stage.extension);
}
