// The bundler gathers the style sheets that a module imports.
declare module "*.css";
