"""What every layer needs: limits, budgets, progress, files and errors."""
