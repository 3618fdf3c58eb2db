"""The page with no server: its worker runs this package, in Pyodide."""
