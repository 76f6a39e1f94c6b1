"""From sheets to wells, catalogs and stages: what each column means, and in which unit."""
