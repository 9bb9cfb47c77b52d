// The bundler puts these files in as text.
declare module "*.zsh" {
  const text: string;
  export default text;
}
declare module "*.bash" {
  export { default } from "*.zsh";
}
declare module "*.fish" {
  export { default } from "*.zsh";
}
