# How "npm run lint" checks openapi.yaml. The strict set makes every warning an error.
extends: [recommended-strict]
telemetry: off
rules:
  # Every refusal has one shape, which each operation gives as its "default" answer.
  operation-4xx-response: off
  no-invalid-schema-examples: {severity: error, allowAdditionalProperties: false}
