"""The connective classifier of Knaebel and Stede (2020), as it runs."""
