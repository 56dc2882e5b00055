"""Bedrock, Vertex AI and Azure, through their SDKs' own clients and credential chains."""
