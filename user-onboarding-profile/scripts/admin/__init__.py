"""An operator's jobs: checking and upgrading all workspaces, and exporting or erasing one."""
