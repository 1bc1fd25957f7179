"""The lab: compresses a real network, stage by stage, into a real file."""
