apiVersion: v2
name: draftmark
description: Self-hosted writing feedback for learners of English
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.27.0-0"
