"""Running a week's jobs: settings, the Images API, retries and the manifest."""
