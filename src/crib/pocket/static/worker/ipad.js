/**
 * Lets Pyodide recognise an iPad, where it must avoid a crash. Import this before Pyodide.
 *
 * An iPad calls itself a Mac, so Pyodide looks for a touch screen, which only the page can see.
 */

const value = Number(new URL(location.href).searchParams.get("touches"));
Object.defineProperty(navigator, "maxTouchPoints", { value });
