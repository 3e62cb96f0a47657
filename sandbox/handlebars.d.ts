/** The package's main file registers itself with Node's `require`, which a bundle does not have. */
declare module "handlebars/dist/cjs/handlebars.js" {
  export { default } from "handlebars";
}
