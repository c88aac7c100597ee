from lab.notebook import simulate

found = simulate("eights", [lambda view, legal: legal[0], "easy"], hands=200, compare={"draw": 1})
print(found["bots"][0]["win_share"])
