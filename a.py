from random import Random
import itertools
from dealer.rulebook import *
from dealer.trainer.drills import *
from dealer.trainer.runs import *
from dealer.trainer.progress import *
from dealer.trainer.coach import Coach
from dealer.store.training import Training
from dealer.sightings import *
from dealer.rules.cards import Card
r=Random(1)
for p in ('ez','no-commission'):
    R=practice_rules(load_rules(p)); print(p, DRILLS['commission'].question('commission:net:round',R,r)[0], R.net('banker',10000,frozenset({'banker-wins'})))
    cells=DRILLS['side-bets'].cells(R); print(len(cells))
    qs=[DRILLS['side-bets'].question('pay:banker',R,r)[0] for _ in range(200)]
    print('special',sum('1:2' in q.reason or ('push' in q.reason and 'Banker wins' in q.reason) for q in qs),'/200')
for ch in ([0.25,1,5,25,100,500],[0.25,1,2.5,5,25,100],[0.25,1,5,20,25,100],[1,5,10,20,25,100],[.5,1,2,5,10,25,50,100]):
    R=parse_rules(f'chips={ch}'.encode(),'x'); tie=worse=0; ex=ex2=None
    for _ in range(300):
        q=DRILLS['chips'].question(r.choice(['chips:small','chips:round','chips:large']),R,r)[0]
        a=[parse_money(x) for x in q.answer.split()]; c=sum(a); g=[]
        for v in reversed(R.chips):
            g+=[v]*(c//v); c%=v
        t=' '.join(map(plain,g))
        if not c and not q.is_right(t):
            if len(g)==len(a): tie+=1; ex=(q.prompt,t,q.answer)
            else: worse+=1; ex2=(q.prompt,t,q.answer)
    print(ch,tie,worse,ex,ex2)
R=parse_rules(b'chips=[0.25,1,5,10,20,25,100]','x')
from dealer.rules.chips import in_chips
for s in range(5,100,5): 
    st,_=in_chips(s*95+25,R.chips)
    if s in(35,): print(s*95+25,st)
R=load_rules(None)
s=Training(None); run=Run(s,'A',R,[Section(drill='tableau',questions=3,seconds=3,pass_mark=100)],False)
while run.ask: run.answer(run.ask.answer,10)
print(run.report()['sections'][0]['right'],progress(s,'A')['trends'],as_csv(s))
print(DRILLS['player'].question('player:6',R,r)[0])
q=DRILLS['tableau'].question('banker:3:8',R,r)[0]; m=DRILLS['side-bets'].question('pay:dragon-7',R,r)[0]
for a,t in [(q,'no'),(q,'y'),(q,'stands'),(q,'Stand.'),(m,'1,000'),(m,'push'),(m,'25€'),(m,'25.')]:
    try: print(t,a.is_right(t))
    except Exception as e: print(t,e)
k=itertools.count()
def deal(c,spec):
    for w in spec.split():
        n=next(k)
        if w=='S': c.see(Swept('c',n)); continue
        u=w.endswith('?'); w=w.rstrip('?')
        c.see(Drawn('c',n,str(n),Reading((Card.parse(w[2:]),),not u,not u),{'P':'player','B':'banker'}[w[0]]))
for spec in ['P:6H B:3C P:KH B:KC P:2D','P:2H B:3C P:KH P:5D B:KC?','P:2H B:3C P:KH B:KC B:4D P:5D?','P:2H B:3C? P:KH P:5D','P:9H B:3C P:KH B:KC S']:
    s=Training(None); c=Coach(s,'A',R); deal(c,spec); v=c.view(); print(spec,v['notes'],v['mistakes'],[(a.cell,a.correct) for a in s.answers('A')],progress(s,'A')['weakest'])
