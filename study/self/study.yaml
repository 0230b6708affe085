format: 1
title: source-study
description: How source-study works, as a study of itself. The lessons and records are model-written.
upstream: ../..
commit: snapshot
exclude: ["study/**"]
