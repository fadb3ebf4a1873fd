// What the page loads besides these scripts.
declare const Plotly: Record<"react" | "purge" | "toImage", Function>;
