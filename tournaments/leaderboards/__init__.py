"""The leaderboards as people see them: pages, the chart and the API."""
