// What the page loads besides these scripts.
declare const Plotly: any;
