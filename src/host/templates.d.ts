/** The build compiles these. See scripts/lib/templates.js. */
declare module "*.hbs" {
  const template: Handlebars.TemplateDelegate;
  export default template;
}
