"""What the site's pages show and store, as plain data. The scripts only draw it, and hand back taps."""
