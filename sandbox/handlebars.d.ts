/** The package's main file registers itself with Node's `require`, which a bundle does not have. */
declare module "handlebars/dist/cjs/handlebars.runtime.js" {
  export { default } from "handlebars";
}
