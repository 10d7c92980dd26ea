// What a page of rustdoc says about itself. Other pages say nothing.

const variables = document.querySelector<HTMLElement>('meta[name="rustdoc-vars"]')?.dataset;

export const crate = variables?.currentCrate;
/** The folder that holds a folder for each crate, and `src`. */
export const root = variables && new URL(variables.rootPath ?? "", location.href);
