import { query } from "./query.ts";

function setTheme(theme: string): void {
  for (const name of ["light", "dark"]) document.body.classList.toggle(`theme-${name}`, name === theme);
}

export const startTheme = (): void => setTheme(query.get("theme") ?? localStorage.getItem("theme") ?? "dark");

export function toggleTheme(): void {
  const theme = document.body.classList.contains("theme-dark") ? "light" : "dark";
  localStorage.setItem("theme", theme);
  setTheme(theme);
}
