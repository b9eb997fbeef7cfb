-- Written by `make generate`. Edit scripts/vim_syntax.py or grammar/, not this file.
return {
  top_level = {
    "agent", "anchor", "attest", "axonendpoint", "axonstore", "axpoint", "believe", "budget",
    "cache", "channel", "component", "compute", "context", "corpus", "cors", "credential",
    "daemon", "dataspace", "deliver", "document", "doubt", "effect", "ensemble", "extension",
    "fabric", "flow", "heal", "immune", "import", "ingest", "intent", "know", "lambda",
    "lease", "ledger", "let", "mandate", "manifest", "mcp", "memory", "mutate", "notify",
    "observable", "observe", "ots", "persist", "persona", "pix", "psyche", "purge",
    "reconcile", "reflex", "resource", "retrieve", "run", "savant", "scope", "session",
    "shield", "socket", "speculate", "synth", "tool", "topology", "transact", "type",
    "upstream", "view", "voice", "window", "witness",
  },
  run_clauses = {
    "as", "constrained_by", "effort", "on_failure", "output_to", "with", "within",
  },
  legal_bases = {
    "GDPR.Art6.Consent", "GDPR.Art6.Contract", "GDPR.Art6.LegalObligation",
    "GDPR.Art6.VitalInterests", "GDPR.Art6.PublicTask", "GDPR.Art6.LegitimateInterests",
    "GDPR.Art9.ExplicitConsent", "GDPR.Art9.Employment", "GDPR.Art9.VitalInterests",
    "GDPR.Art9.NotForProfit", "GDPR.Art9.PublicData", "GDPR.Art9.LegalClaims",
    "GDPR.Art9.SubstantialPublicInterest", "GDPR.Art9.HealthcareProvision",
    "GDPR.Art9.PublicHealth", "GDPR.Art9.ArchivingResearch", "CCPA.1798_100", "SOX.404",
    "HIPAA.164_502", "GLBA.501b", "PCI_DSS.v4_Req3",
  },
}
