export function show() {}
/** @returns {HTMLElement[]} */
export function menu() { return []; }
